#include "judge/serve/fair_queue.h"

#include <algorithm>
#include <tuple>

namespace judge {

void FairQueue::add(const Ticket& ticket) {
  lanes_[ticket.person].waiting.emplace(ticket.work, ticket.submission);
}

std::optional<FairQueue::Ticket> FairQueue::take() {
  const auto place_of = [&](const Ticket& ticket) {
    const Lane& lane = lanes_.at(ticket.person);
    return std::tuple(ticket.work, lane.under_way.size(), lane.last_turn, ticket.submission);
  };
  std::optional<Ticket> best;
  for (const auto& [person, lane] : lanes_) {
    if (lane.under_way.size() >= most_for_one_) continue;
    const auto next = std::ranges::find_if(lane.waiting, [&busy = lane.under_way](const auto& one) {
      return !busy.contains(one.second);
    });
    if (next == lane.waiting.end()) continue;
    const Ticket ticket{person, next->second, next->first};
    if (!best || place_of(ticket) < place_of(*best)) best = ticket;
  }
  if (!best) return std::nullopt;
  Lane& lane = lanes_.at(best->person);
  lane.waiting.erase({best->work, best->submission});
  lane.under_way.insert(best->submission);
  lane.last_turn = ++turns_;
  return best;
}

void FairQueue::finish(const Ticket& ticket) {
  lanes_.at(ticket.person).under_way.erase(ticket.submission);
}

}  // namespace judge

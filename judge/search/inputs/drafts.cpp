#include "judge/search/inputs/drafts.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace judge {
namespace {

bool reads_text(const InputDraft& draft, std::size_t read) {
  return draft.field_of(read).kind == Field::Kind::text;
}

// Gives the text's tokens to the reads, in order. Up to the first that steers, they are the right
// ones.
std::string wishes_from(std::string_view text, const InputDraft& draft) {
  std::map<std::string, std::string> values;
  for (std::size_t read = 0; read < draft.reads.size() && !text.empty(); ++read) {
    const Field& field = draft.field_of(read);
    const bool has_spaces = field.all_letters.find(' ') != std::string::npos;
    const std::string_view token = text.substr(0, text.find_first_of(has_spaces ? "\n" : " \n"));
    values[field.name].append("=").append(token) += '\n';
    text.remove_prefix(std::min(token.size() + 1, text.size()));
  }
  std::string wishes;
  for (const auto& [name, lines] : values) wishes.append("@").append(name).append("\n") += lines;
  return wishes;
}

// Counts through the drafts as an odometer does.
class Odometer {
 public:
  explicit Odometer(const Conditions& conditions) : conditions_(conditions) {}

  // Of the drafts that have this one's reads.
  double count(const InputDraft& draft) const {
    double product = 1;
    for (std::size_t read = 0; read < draft.reads.size(); ++read) {
      const auto [low, high] = bounds_of(draft, read);
      const auto letters = static_cast<double>(draft.field_of(read).all_letters.size());
      product *= letters > 1 ? std::pow(letters, high)
                             : static_cast<double>(high) - static_cast<double>(low) + 1;
    }
    return product;
  }

  // Returns whether that has changed anything.
  bool reset(InputDraft& draft, std::size_t read) const {
    const std::int64_t low = bounds_of(draft, read).first;
    std::int64_t& number = draft.reads[read].number;
    if (!reads_text(draft, read)) return std::exchange(number, low) != low;
    const std::string least(low, draft.field_of(read).all_letters.front());
    return std::exchange(draft.texts[number], least) != least;
  }

  // False if it is at its last value.
  bool advance(InputDraft& draft, std::size_t read) const {
    const std::int64_t high = bounds_of(draft, read).second;
    std::int64_t& number = draft.reads[read].number;
    if (!reads_text(draft, read)) return number < high && ++number <= high;
    const std::string& letters = draft.field_of(read).all_letters;
    std::string& text = draft.texts[number];
    for (char& letter : text) {
      const std::size_t next = (letters.rfind(letter) + 1) % letters.size();
      letter = letters[next];
      if (next > 0) return true;
    }
    return std::ssize(text += letters.front()) <= high;
  }

 private:
  std::pair<std::int64_t, std::int64_t> bounds_of(const InputDraft& draft, std::size_t read) const {
    const InputDraft::Read& at = draft.reads[read];
    const auto condition = conditions_.find(draft.field_of(read).name);
    if (condition == conditions_.end() || draft.field_of(read).kind != Field::Kind::integer)
      return {at.low, at.high};
    const auto within = [&](Number bound) {
      return static_cast<std::int64_t>(std::clamp<Number>(bound, at.low, at.high));
    };
    return {within(condition->second.low), within(condition->second.high)};
  }

  const Conditions& conditions_;
};

}  // namespace

std::shared_ptr<const InputDraft> draft_of(const std::string& text, const Compose& compose) {
  constexpr int max_runs = 16;
  std::shared_ptr<const InputDraft> draft = compose("");
  for (int run = 0; draft && run < max_runs; ++run) {
    if (draft->text() == text) return draft;
    draft = compose(wishes_from(text, *draft));
  }
  return nullptr;
}

std::vector<InputDraft> every_draft(const Compose& compose, const Conditions& conditions,
                                    std::size_t most) {
  const Odometer odometer(conditions);
  std::vector<InputDraft> all;
  std::shared_ptr<const InputDraft> composed = compose("");
  std::size_t settled = 0;  // The reads after these are to start again.
  for (std::size_t tries = 0; composed && tries < most; ++tries) {
    InputDraft draft = *composed;
    if (odometer.count(draft) > static_cast<double>(most)) break;
    // One at a time, since each may move the bounds of the next.
    while (settled < draft.reads.size() && !odometer.reset(draft, settled)) ++settled;
    if (settled < draft.reads.size()) {
      ++settled;
    } else {
      if (!draft.breaks_rule) all.push_back(draft);
      for (settled = draft.reads.size(); settled > 0 && !odometer.advance(draft, settled - 1);)
        --settled;
      if (settled == 0) return all;
      draft.reads.resize(settled);
    }
    composed = compose(draft.wishes());
  }
  return {};
}

}  // namespace judge

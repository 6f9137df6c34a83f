#include "judge/audit/inputs/draft.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "generators/numbers.h"
#include "generators/print.h"
#include "judge/base/text.h"

namespace judge {
namespace {

std::string_view take_word(std::string_view& line) {
  const std::string_view word = line.substr(0, line.find(' '));
  line.remove_prefix(std::min(word.size() + 1, line.size()));
  return word;
}

// Keeps as many decimals as a double holds beside the whole part.
void scale_decimal(Slot& slot, double low, double high, int decimals) {
  constexpr double exact = 1e15;
  const double largest = std::max({std::abs(low), std::abs(high), 1.0});
  while (slot.decimals < decimals && largest * std::pow(10, slot.decimals + 1) <= exact)
    ++slot.decimals;
  const auto in_units = [&](double bound) {
    return std::llround(std::clamp(bound * std::pow(10, slot.decimals), -exact, exact));
  };
  slot.low = in_units(low);
  slot.high = in_units(high);
}

std::optional<Slot> parse_slot(std::string_view line) {
  using detail::parse_number;
  const std::string_view kind = take_word(line);
  Slot slot{.name = std::string(take_word(line))};
  const std::string_view low = take_word(line);
  const std::string_view high = take_word(line);
  slot.low = parse_number<std::int64_t>(low).value_or(0);
  slot.high = parse_number<std::int64_t>(high).value_or(0);
  if (kind == "decimal") {
    slot.kind = Slot::Kind::decimal;
    scale_decimal(slot, parse_number<double>(low).value_or(0),
                  parse_number<double>(high).value_or(0), parse_number<int>(line).value_or(0));
  } else if (kind == "text") {
    slot.kind = Slot::Kind::text;
    slot.alphabet = line.empty() ? "abcdefghijklmnopqrstuvwxyzAZ09.-" : line;
  } else if (kind == "option") {
    slot.kind = Slot::Kind::option;
    slot.options = words_of(line);
    slot.high = std::ssize(slot.options) - 1;
  } else if (kind != "integer") {
    return std::nullopt;
  }
  if (slot.low > slot.high) return std::nullopt;
  return slot;
}

}  // namespace

std::string Slot::token_for(std::int64_t number) const {
  if (kind == Kind::option) return options.at(number);
  if (decimals == 0) return std::to_string(number);
  return fixed(static_cast<double>(number) / std::pow(10, decimals), decimals);
}

std::vector<std::string> Draft::names() const {
  std::vector<std::string> found;
  for (const Slot& slot : slots) {
    if (std::find(found.begin(), found.end(), slot.name) == found.end()) found.push_back(slot.name);
  }
  return found;
}

std::vector<std::size_t> Draft::reads_of(const std::string& name) const {
  std::vector<std::size_t> found;
  for (std::size_t read = 0; read < reads.size(); ++read) {
    if (slot_of(read).name == name) found.push_back(read);
  }
  return found;
}

bool Draft::breaks_rule() const {
  return std::any_of(reads.begin(), reads.end(), [](const Read& read) { return read.breaks_rule; });
}

std::size_t Draft::bulk() const {
  std::size_t total = reads.size();
  for (const Read& read : reads) {
    if (slots[read.slot].kind == Slot::Kind::text) total += read.value.size();
  }
  return total;
}

std::string Draft::text() const {
  std::string text = first_separators;
  for (const Read& read : reads) text.append(read.value).append(read.separators);
  return text;
}

std::string Draft::wishes() const {
  std::map<std::string, std::string> by_name;
  for (const Read& read : reads)
    by_name[slots[read.slot].name].append("=").append(read.value) += '\n';
  std::string text;
  for (const auto& [name, values] : by_name) text.append("@" + name + "\n").append(values);
  return text;
}

Draft parse_draft(std::string_view output) {
  Draft draft;
  for (const std::string_view line : lines_of(output)) {
    if (line.starts_with('=')) {
      if (draft.slots.empty()) continue;
      draft.reads.push_back({draft.slots.size() - 1, std::string(line.substr(1))});
    } else if (line == "_" || line == "/") {
      std::string& separators =
          draft.reads.empty() ? draft.first_separators : draft.reads.back().separators;
      separators += line == "_" ? ' ' : '\n';
    } else if (line == "!") {
      if (!draft.reads.empty()) draft.reads.back().breaks_rule = true;
    } else if (std::optional<Slot> slot = parse_slot(line)) {
      draft.slots.push_back(std::move(*slot));
    }
  }
  return draft;
}

}  // namespace judge

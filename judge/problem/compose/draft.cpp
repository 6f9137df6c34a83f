#include "judge/problem/compose/draft.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>

#include "generators/numbers.h"
#include "judge/base/text.h"

namespace judge {
namespace {

using detail::parse_number;

std::string_view take_until(char end, std::string_view& text) {
  const std::string_view part = text.substr(0, text.find(end));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

// As many units as a double holds exactly.
constexpr double max_units = 1e15;

double unit_count(int decimals) {
  double count = 1;
  for (int i = 0; i < decimals; ++i) count *= 10;
  return count;
}

std::int64_t in_units(double number, int decimals) {
  return std::llround(std::clamp(number * unit_count(decimals), -max_units, max_units));
}

void append_value(const InputDraft& draft, const InputDraft::Read& read, std::string& text) {
  const Field& field = draft.fields[read.field];
  if (field.kind == Field::Kind::text) {
    text += draft.texts[read.number];
  } else if (field.kind == Field::Kind::option) {
    text += field.options.at(read.number);
  } else if (field.decimals == 0 && field.min_decimals <= 0) {
    std::array<char, 24> digits;
    text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), read.number).ptr);
  } else {
    std::string digits = std::to_string(std::abs(read.number));
    digits.insert(0, std::max<std::int64_t>(0, field.decimals + 1 - std::ssize(digits)), '0');
    digits.insert(digits.size() - field.decimals, ".");
    if (field.min_decimals >= 0) digits = detail::with_decimals(digits, field.min_decimals);
    text.append(read.number < 0 ? "-" : "") += digits;
  }
}

void append_separators(std::uint32_t separators, std::string& text) {
  for (std::uint32_t bit = std::bit_floor(separators) / 2; bit > 0; bit /= 2)
    text += (separators & bit) != 0 ? '\n' : ' ';
}

std::vector<bool> fields_where(const InputDraft& draft, const std::set<std::string>& names) {
  std::vector<bool> chosen;
  for (const Field& field : draft.fields) chosen.push_back(names.contains(field.name));
  return chosen;
}

class DraftParser {
 public:
  InputDraft parse(std::string_view output) && {
    while (!output.empty()) {
      const std::string_view line = take_until('\n', output);
      if (line.empty()) continue;
      if (line.starts_with('=')) {
        if (!draft_.fields.empty()) add_read(line.substr(1));
      } else if (line == "_" || line == "/") {
        std::uint32_t& separators =
            draft_.reads.empty() ? draft_.first_separators : draft_.reads.back().separators;
        if (separators < (1U << 31)) separators = 2 * separators + (line == "/" ? 1 : 0);
      } else if (line == "!") {
        draft_.breaks_rule = true;
      } else if (const auto known = std::ranges::find(announced_, line, &Announcement::first);
                 known != announced_.end()) {
        next_ = known->second;
      } else {
        announce(line);
        announced_[announcements_++ % announced_.size()] = {line, next_};
      }
    }
    return std::move(draft_);
  }

 private:
  using Announcement = std::pair<std::string_view, InputDraft::Read>;

  void announce(std::string_view line) {
    const std::string_view kind = take_until(' ', line);
    Field field{.name = std::string(take_until(' ', line))};
    const std::string_view low = take_until(' ', line);
    const std::string_view high = take_until(' ', line);
    next_.low = parse_number<std::int64_t>(low).value_or(0);
    next_.high = parse_number<std::int64_t>(high).value_or(0);
    if (kind == "decimal") {
      field.kind = Field::Kind::decimal;
      scale(field, parse_number<double>(low).value_or(0), parse_number<double>(high).value_or(0),
            parse_number<int>(take_until(' ', line)).value_or(0));
      field.min_decimals = parse_number<int>(line).value_or(-1);
    } else if (kind == "text" || kind == "line") {
      field.kind = Field::Kind::text;
      field.alphabet = line.empty() ? "abcdefghijklmnopqrstuvwxyzAZ09.-" : line;
      field.all_letters = field.alphabet;
      for (char letter = kind == "line" ? ' ' : '!'; line.empty() && letter <= '~'; ++letter) {
        if (field.alphabet.find(letter) == std::string::npos) field.all_letters += letter;
      }
    } else if (kind == "option" && !trimmed(line).empty()) {
      field.kind = Field::Kind::option;
      field.options = words_of(line);
      next_.high = std::ssize(field.options) - 1;
    } else if (kind != "integer") {
      return;
    }
    next_.high = std::max(next_.low, next_.high);
    next_.field = std::ranges::find(draft_.fields, field) - draft_.fields.begin();
    if (next_.field == draft_.fields.size()) draft_.fields.push_back(std::move(field));
  }

  // Keeps as many decimals as a double holds beside the whole part.
  void scale(Field& field, double low, double high, int decimals) {
    const double largest = std::max({std::abs(low), std::abs(high), 1.0});
    while (field.decimals < decimals && largest * unit_count(field.decimals + 1) <= max_units)
      ++field.decimals;
    next_.low = in_units(low, field.decimals);
    next_.high = in_units(high, field.decimals);
  }

  void add_read(std::string_view value) {
    InputDraft::Read& read = draft_.reads.emplace_back(next_);
    const Field& field = draft_.fields[read.field];
    if (field.kind == Field::Kind::integer) {
      read.number = parse_number<std::int64_t>(value).value_or(0);
    } else if (field.kind == Field::Kind::decimal) {
      read.number = in_units(parse_number<double>(value).value_or(0), field.decimals);
    } else if (field.kind == Field::Kind::option) {
      read.number = std::min(std::ranges::find(field.options, value) - field.options.begin(),
                             std::ssize(field.options) - 1);
    } else {
      read.number = std::ssize(draft_.texts);
      draft_.texts.emplace_back(value);
    }
  }

  InputDraft draft_;
  InputDraft::Read next_;
  std::array<Announcement, 8> announced_;  // The latest, since a few come by turns.
  std::size_t announcements_ = 0;
};

}  // namespace

std::int64_t InputDraft::size_of(std::size_t read) const {
  const std::int64_t number = reads[read].number;
  return field_of(read).kind == Field::Kind::text ? std::ssize(texts[number]) : number;
}

std::vector<std::string> InputDraft::names() const {
  std::vector<std::string> found;
  for (const Field& field : fields) {
    if (std::ranges::count(found, field.name) == 0) found.push_back(field.name);
  }
  return found;
}

std::vector<std::size_t> InputDraft::reads_of(const std::string& name) const {
  std::vector<std::vector<std::size_t>> lists = lists_of(name, {});
  return lists.empty() ? std::vector<std::size_t>() : std::move(lists.front());
}

std::vector<std::vector<std::size_t>> InputDraft::lists_of(
    const std::string& name, const std::set<std::string>& sizes) const {
  const std::vector<bool> is_member = fields_where(*this, {name});
  const std::vector<bool> is_size = fields_where(*this, sizes);
  std::vector<std::vector<std::size_t>> lists;
  bool is_open = false;
  for (std::size_t read = 0; read < reads.size(); ++read) {
    if (is_member[reads[read].field]) {
      if (!std::exchange(is_open, true)) lists.emplace_back();
      lists.back().push_back(read);
    } else if (is_size[reads[read].field]) {
      is_open = false;
    }
  }
  return lists;
}

std::string InputDraft::text() const {
  std::string text;
  append_separators(first_separators, text);
  for (const Read& read : reads) {
    append_value(*this, read, text);
    append_separators(read.separators, text);
  }
  return text;
}

std::string InputDraft::wishes(const std::set<std::string>& names) const {
  std::string text;
  for (const std::string& name : names) {
    text.append("@").append(name) += '\n';
    for (const std::size_t read : reads_of(name)) {
      append_value(*this, reads[read], text += '=');
      text += '\n';
    }
  }
  return text;
}

std::string InputDraft::wishes() const {
  const std::vector<std::string> all = names();
  return wishes({all.begin(), all.end()});
}

InputDraft parse_draft(std::string_view output) { return DraftParser().parse(output); }

}  // namespace judge

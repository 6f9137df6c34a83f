#include "judge/audit/inputs/edits.h"

#include <algorithm>

#include "judge/audit/inputs/cuts.h"

namespace judge {
namespace {

std::int64_t changed_number(std::int64_t number, const std::vector<std::int64_t>& landmarks,
                            Random& random) {
  number = std::clamp<std::int64_t>(number, INT64_MIN / 4, INT64_MAX / 4);
  const std::int64_t landmark = landmarks.empty() ? 0 : random.pick(landmarks);
  const std::int64_t small = random.integer(-3, 10);
  const std::int64_t smaller =
      random.integer(std::min<std::int64_t>(0, number), std::max<std::int64_t>(0, number));
  return random.pick(
      {number + 1, number - 1, number * 2, -number, small, small, smaller, landmark, landmark});
}

void edit_token(Sheet& sheet, Place place, const std::vector<std::int64_t>& landmarks,
                Random& random) {
  std::string& token = sheet[place.line][place.column];
  if (const auto number = integer_in(token)) {
    token = std::to_string(changed_number(*number, landmarks, random));
  } else if (!token.empty()) {
    const char letter = random.pick(token);
    const std::size_t position = random.index(token.size());
    token.replace(position, random.pick({1, 1, 1, 0}), 1, letter);
  }
}

void edit_once(Sheet& sheet, const std::vector<std::int64_t>& landmarks, Random& random) {
  if (sheet.empty()) return;
  // The first line mostly holds counts, which an edit of its own would only make wrong.
  const std::size_t row =
      sheet.size() > 1 && random.chance(0.9) ? 1 + random.index(sheet.size() - 1) : 0;
  SheetLine& line = sheet[row];
  if (line.empty()) return;
  const Place place{row, random.index(line.size())};
  switch (random.index(9)) {
    case 0:
      random.shuffle(line);
      break;
    case 1:
      edit_token(sheet, place, landmarks, random);
      line.assign(line.size(), std::string(line[place.column]));
      break;
    case 2:
      for (std::size_t i = 0; i < line.size(); ++i) edit_token(sheet, {row, i}, landmarks, random);
      break;
    case 3:
      line[place.column] = random.pick(line);
      break;
    case 4:
      if (const SheetLine other = random.pick(sheet); other.size() == line.size()) line = other;
      break;
    default:
      edit_token(sheet, place, landmarks, random);
  }
}

void cut_once(Sheet& sheet, Random& random) {
  if (sheet.empty() || sheet.front().empty()) return;
  const Place place{0, random.index(sheet.front().size())};
  const std::size_t count = count_at(sheet, place);
  if (count < 2) return;
  const std::size_t size = 1 + random.index(count - 1);
  const std::vector<Sheet> cuts = cuts_of(sheet, place, {random.index(count - size + 1), size});
  if (!cuts.empty()) sheet = random.pick(cuts);
}

}  // namespace

Sheet edited(Sheet sheet, const std::vector<std::int64_t>& landmarks, Random& random) {
  if (random.chance(0.3)) cut_once(sheet, random);
  for (int edits = random.pick({1, 1, 2, 4}); edits > 0; --edits)
    edit_once(sheet, landmarks, random);
  return sheet;
}

std::vector<std::string> scaled_down(std::vector<std::string> arguments, Random& random) {
  for (std::string& argument : arguments) {
    const std::size_t equals = argument.find('=');
    const std::size_t start = equals == std::string::npos ? 0 : equals + 1;
    const std::int64_t number = integer_in(std::string_view(argument).substr(start)).value_or(0);
    if (argument.starts_with("seed=")) {
      argument = "seed={seed}";
    } else if (number > 1 && random.chance(0.6)) {
      const std::int64_t most = std::min<std::int64_t>(number, random.pick({5, 12, 50}));
      argument.replace(start, std::string::npos, std::to_string(random.integer(1, most)));
    }
  }
  return arguments;
}

}  // namespace judge

#include "judge/course/names.h"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <cctype>
#include <cstring>
#include <map>

#include "judge/base/error.h"
#include "judge/base/text.h"

namespace judge {
namespace {

std::optional<PlatformName> parse_moodle_name(std::string_view name) {
  constexpr std::string_view marker = "_assignsubmission_";
  const std::size_t mark = name.find(marker);
  if (mark == std::string_view::npos || mark == 0) return std::nullopt;
  // A team's name may come without an id.
  const std::size_t gap = name.rfind('_', mark - 1);
  const bool has_id = gap < mark && is_number(name.substr(gap + 1, mark - gap - 1));
  const std::size_t plugin_end = name.find('_', mark + marker.size());
  return PlatformName{
      .student = std::string(name.substr(0, has_id ? gap : mark)),
      .id = std::string(has_id ? name.substr(gap + 1, mark - gap - 1) : ""),
      .file = std::string(plugin_end < name.size() ? name.substr(plugin_end + 1) : ""),
      .is_from_moodle = true};
}

// student[_LATE]_id_upload_file, student[_LATE]_id_text.html, or [LATE_]anon_id_upload_file.
std::optional<PlatformName> parse_canvas_name(std::string_view name) {
  const auto take = [&] {
    const std::string_view part = name.substr(0, name.find('_'));
    name.remove_prefix(std::min(name.size(), part.size() + 1));
    return std::string(part);
  };
  const auto take_late = [&] { return lower_case(name).starts_with("late_") && !take().empty(); };
  PlatformName parsed;
  parsed.is_late = name.starts_with("LATE_anon_") && take_late();
  parsed.student = take();
  const bool is_anonymous = parsed.student == "anon";
  while (!name.empty()) {
    parsed.is_late |= take_late();
    parsed.id = take();
    if (is_anonymous || parsed.is_late || is_number(parsed.id)) break;
    parsed.student += "_" + parsed.id;  // A name may have underscores too.
  }
  if (parsed.student != lower_case(parsed.student) || !(is_number(parsed.id) || is_anonymous))
    return std::nullopt;
  if (name != "text.html" && name != "link.html") {
    const std::string upload = take();
    if (!is_number(upload) || upload.size() > 18 || name.empty()) return std::nullopt;
    parsed.upload = std::stoll(upload);
  }
  parsed.file = name;
  return parsed;
}

}  // namespace

std::vector<std::string> folded_words(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* const decomposer = icu::Normalizer2::getNFKDInstance(status);
  if (U_FAILURE(status)) throw ToolError("cannot compare names: ICU lacks its data");
  const icu::UnicodeString letters =
      decomposer->normalize(icu::UnicodeString::fromUTF8(text), status).foldCase();
  // Unicode does not take these for letters with accents, but people who type them do.
  static const std::map<UChar32, const char16_t*> plain{{u'ø', u"o"}, {u'ł', u"l"},  {u'đ', u"d"},
                                                        {u'ı', u"i"}, {u'æ', u"ae"}, {u'œ', u"oe"}};
  icu::UnicodeString kept;
  for (int i = 0; i < letters.length(); i = letters.moveIndex32(i, 1)) {
    const UChar32 letter = letters.char32At(i);
    // Only accents go. In other scripts, a mark is a vowel.
    if (ublock_getCode(letter) == UBLOCK_COMBINING_DIACRITICAL_MARKS) continue;
    if (const auto found = plain.find(letter); found != plain.end()) {
      kept.append(found->second);
      continue;
    }
    kept.append((U_GET_GC_MASK(letter) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_N_MASK)) != 0 ? letter
                                                                                         : ' ');
  }
  std::string bytes;
  return words_of(kept.toUTF8String(bytes));
}

std::string folded(std::string_view text) { return join(folded_words(text), ""); }

std::string folded_with_gaps(std::string_view text) { return join(folded_words(text), " "); }

std::string team_key(std::string_view name) {
  const std::string_view whole = trimmed(name);
  std::string key = folded_with_gaps(whole) + " ";
  for (std::size_t i = 0; i < whole.size(); ++i) {
    const bool is_gap = i + 1 < whole.size() && std::strchr("-_.,'", whole[i]) != nullptr;
    if (std::ispunct(static_cast<unsigned char>(whole[i])) != 0 && !is_gap) key += whole[i];
  }
  return key;
}

std::vector<std::string> name_parts(std::string_view name) {
  std::string spaced;
  unsigned char previous = ' ';
  for (const char byte : name) {
    const auto letter = static_cast<unsigned char>(byte);
    if ((std::islower(previous) != 0 && std::isupper(letter) != 0) ||
        (std::isdigit(previous) == 0) != (std::isdigit(letter) == 0))
      spaced += ' ';
    spaced += byte;
    previous = letter;
  }
  return folded_words(spaced);
}

bool is_number(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

Versioned split_version(std::string_view name, bool after_dash) {
  constexpr std::size_t max_digits = 3;
  const bool is_bracketed = name.ends_with(')');
  const std::string_view body = name.substr(0, name.size() - (is_bracketed ? 1 : 0));
  const std::size_t digits = body.find_last_not_of("0123456789") + 1;
  const std::string before = lower_case(body.substr(0, digits));
  for (const std::string_view marker : {" (", "(", "_v", "-v", " v", "-"}) {
    if (marker.ends_with('(') != is_bracketed || (marker == "-" && !after_dash)) continue;
    if (before.ends_with(marker) && digits > marker.size() && digits < body.size() &&
        body.size() - digits <= max_digits) {
      return {std::string(body.substr(0, digits - marker.size())),
              std::stoi(std::string(body.substr(digits)))};
    }
  }
  return {std::string(name)};
}

std::optional<PlatformName> parse_platform_name(std::string_view name) {
  std::optional<PlatformName> moodle = parse_moodle_name(name);
  return moodle ? moodle : parse_canvas_name(name);
}

}  // namespace judge

#include "judge/report/style.h"

#include <fmt/format.h>
#include <unicode/uchar.h>
#include <utf8.h>

#include <algorithm>

#include "judge/base/text.h"

namespace judge {
namespace {

std::string_view escape_code_of(Tone tone) {
  switch (tone) {
    case Tone::good:
      return "32";
    case Tone::bad:
      return "1;31";
    case Tone::warning:
      return "33";
    case Tone::dim:
      return "2";
    case Tone::bold:
      return "1";
    case Tone::plain:
      break;
  }
  return "0";
}

// As in terminals. Unlike wcwidth, this needs no locale on the machine.
std::size_t character_width(char32_t code) {
  constexpr char32_t soft_hyphen = 0xAD;
  if (code <= soft_hyphen) return 1;
  const auto character = static_cast<UChar32>(code);
  const int syllable_part = u_getIntPropertyValue(character, UCHAR_HANGUL_SYLLABLE_TYPE);
  if ((U_GET_GC_MASK(character) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) != 0 ||
      syllable_part == U_HST_VOWEL_JAMO || syllable_part == U_HST_TRAILING_JAMO)
    return 0;
  const int width = u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH);
  return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

}  // namespace

Tone tone_of(Verdict verdict) {
  if (verdict == Verdict::accepted) return Tone::good;
  if (verdict == Verdict::skipped) return Tone::dim;
  return verdict == Verdict::judge_error ? Tone::warning : Tone::bad;
}

std::string paint(const Terminal& terminal, Tone tone, std::string_view text) {
  if (!terminal.color || tone == Tone::plain || text.empty()) return printable(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", escape_code_of(tone), printable(text));
}

std::size_t display_width(std::string_view text) {
  const char* next = text.data();
  const char* const valid_end = utf8::find_invalid(next, next + text.size());
  std::size_t width = text.size() - static_cast<std::size_t>(valid_end - next);
  while (next != valid_end) width += character_width(utf8::unchecked::next(next));
  return width;
}

std::string shortened_to(std::string_view text, std::size_t width) {
  std::string safe = printable(text);
  if (display_width(safe) <= width) return safe;
  const std::string_view start = first_columns(safe, width / 2);
  const std::size_t rest = width - std::min(width, display_width(start) + 1);
  return fmt::format("{}…{}", start, last_columns(safe, rest));
}

std::string_view first_columns(std::string_view text, std::size_t width) {
  const char* end = text.begin();
  std::size_t used = 0;
  for (const char* next = end; next != text.end(); end = next) {
    used += character_width(utf8::unchecked::next(next));
    if (used > width) break;
  }
  return {text.begin(), end};
}

std::string_view last_columns(std::string_view text, std::size_t width) {
  const char* start = text.end();
  std::size_t used = 0;
  for (const char* next = start; next != text.begin(); start = next) {
    used += character_width(utf8::unchecked::prior(next));
    if (used > width) break;
  }
  return {start, text.end()};
}

std::string wrapped(std::string_view text, std::size_t width) {
  const std::string safe = printable_lines(text);
  std::vector<std::string> lines;
  for (std::string_view rest : lines_of(safe)) {
    while (true) {
      const std::size_t fitting = first_columns(rest, width).size();
      const std::size_t space = fitting < rest.size() ? rest.rfind(' ', fitting) : 0;
      if (space == 0 || space == std::string_view::npos) break;
      lines.emplace_back(rest.substr(0, space));
      rest.remove_prefix(space + 1);
    }
    lines.emplace_back(rest);
  }
  return join(lines, "\n");
}

std::size_t excerpt_width(const Terminal& terminal) {
  return std::max<std::size_t>(terminal.width, 2 * excerpt_margin) - excerpt_margin;
}

void write_excerpt(Terminal& terminal, std::string_view label, std::string_view text) {
  const std::size_t label_width = display_width(printable(label));
  const std::size_t margin = std::max(label_width + 2, excerpt_margin - 2);
  terminal.out << "  " << paint(terminal, Tone::dim, label)
               << std::string(margin - label_width, ' ');
  if (text.empty()) terminal.out << paint(terminal, Tone::dim, "(empty)") << '\n';

  std::string indent;
  for (const std::string_view line : lines_of(text)) {
    if (!line.empty()) terminal.out << indent << printable_lines(line);
    terminal.out << '\n';
    indent.assign(2 + margin, ' ');
  }
}

void write_sentence(Terminal& terminal, std::string_view label, std::string_view text) {
  write_excerpt(terminal, label,
                terminal.height > 0 ? wrapped(text, excerpt_width(terminal)) : std::string(text));
}

}  // namespace judge

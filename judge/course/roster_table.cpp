#include "judge/course/roster_table.h"

#include <csv.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <utf8.h>

#include "judge/base/error.h"
#include "judge/base/files.h"
#include "judge/base/text.h"

namespace judge {
namespace {

std::string roster_text(const fs::path& file, Progress& progress) {
  std::string bytes = read_file(file, 16 * mebibyte);
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0"))
    throw UsageError(shown(file) + " is a workbook; save it as CSV");
  const auto size = static_cast<int>(bytes.size());
  int mark = 0;
  UErrorCode status = U_ZERO_ERROR;
  const char* encoding = ucnv_detectUnicodeSignature(bytes.data(), size, &mark, &status);
  if (encoding == nullptr && utf8::is_valid(bytes)) return bytes;
  if (encoding == nullptr) {
    encoding = "windows-1252";
    progress.warn(shown(file) +
                  " is not UTF-8, so it is read as Windows-1252; if names look wrong, save it as "
                  "\"CSV UTF-8\"");
  }
  std::string text;
  return icu::UnicodeString(bytes.data() + mark, size - mark, encoding).toUTF8String(text);
}

// None if a quote is left open.
std::optional<std::vector<Cells>> parse_csv(const std::string& text, char separator) {
  using Rows = std::vector<Cells>;
  Rows rows(1);
  const auto add_cell = [](void* cell, std::size_t size, void* into) {
    const std::string content = size == 0 ? "" : std::string(static_cast<char*>(cell), size);
    static_cast<Rows*>(into)->back().emplace_back(trimmed(replace_all(content, "\xC2\xA0", " ")));
  };
  const auto end_row = [](int /*terminator*/, void* into) {
    static_cast<Rows*>(into)->emplace_back();
  };
  csv_parser parser{};
  csv_init(&parser, 0);
  csv_set_delim(&parser, separator);
  csv_set_space_func(&parser, [](unsigned char letter) { return letter == ' ' ? 1 : 0; });
  csv_parse(&parser, text.data(), text.size(), add_cell, end_row, &rows);
  csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
  const bool is_closed = csv_fini(&parser, add_cell, end_row, &rows) == 0;
  csv_free(&parser);
  std::erase_if(rows,
                [](const Cells& row) { return std::ranges::all_of(row, &std::string::empty); });
  return is_closed ? std::optional(rows) : std::nullopt;
}

}  // namespace

std::vector<Cells> roster_table(const fs::path& file,
                                const std::function<bool(const std::string&)>& is_known,
                                Progress& progress) {
  constexpr std::size_t max_title_rows = 20;
  const std::string text = roster_text(file, progress);
  std::vector<Cells> best;
  std::size_t most = 0;
  bool has_open_quote = false;
  for (const char separator : {',', ';', '\t'}) {
    const std::optional<std::vector<Cells>> rows = parse_csv(text, separator);
    has_open_quote |= !rows;
    for (std::size_t i = 0; rows && i < std::min(rows->size(), max_title_rows); ++i) {
      const std::size_t known = std::ranges::count_if((*rows)[i], is_known);
      if (known <= most) continue;
      most = known;
      best.assign(rows->begin() + static_cast<std::ptrdiff_t>(i), rows->end());
    }
  }
  if (most == 0 && has_open_quote)
    throw UsageError(shown(file) + " has a quote (\") that is never closed");
  return best;
}

}  // namespace judge

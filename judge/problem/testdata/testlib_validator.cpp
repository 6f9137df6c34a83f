#include "judge/problem/testdata/testlib_validator.h"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/installation.h"
#include "judge/base/text.h"
#include "judge/run/toolchain/references.h"

namespace judge {
namespace {

// Where testlib.h is included, or ends if it has been pasted in, as `judge import` does.
std::optional<std::size_t> end_of_testlib(const std::string& text) {
  int depth = 0;
  for (const Directive& directive : directives_of(text)) {
    if (depth > 0) {
      depth += directive.name.starts_with("if") ? 1 : directive.name == "endif" ? -1 : 0;
      if (depth == 0) return directive.end;
    } else if (directive.name == "ifndef" && directive.operand == "_TESTLIB_H_") {
      depth = 1;
    } else if (const std::optional<FileReference> header = included_header(directive);
               header && fs::path(header->path).filename() == "testlib.h") {
      return directive.end;
    }
  }
  return std::nullopt;
}

// The numbers of the lines that read a value, each followed by a comma.
std::string reading_lines(std::string_view code, std::size_t first_line) {
  std::string numbers;
  for (std::size_t number = first_line; const std::string_view line : lines_of(code)) {
    const auto is_called = [&](const char* call) { return line.find(call) != std::string::npos; };
    if (std::ranges::any_of(
            std::array{".readInt", ".readLong", ".readToken", ".readWord", ".readLine",
                       ".readString", ".readDouble", ".readReal", ".readStrict", ".readChar()"},
            is_called))
      numbers += fmt::format("{},", number);
    ++number;
  }
  return numbers;
}

}  // namespace

std::optional<Tool> with_testlib_adapter(Tool validator) {
  Source& source = validator.source;
  if (validator.reports_stats || source.units.size() != 1) return std::nullopt;
  std::string& text = source.files.at(source.units.front());
  const std::optional<std::size_t> end = end_of_testlib(text);
  if (!end) return std::nullopt;

  const std::size_t line = 1 + std::ranges::count(std::string_view(text).substr(0, *end), '\n');
  text.insert(
      *end, fmt::format("\n#define JUDGE_READING_LINES {}\n#include <testlib_adapter.h>\n#line {}",
                        reading_lines(std::string_view(text).substr(*end), line), line + 1));
  const std::string folder = "judge-testlib";
  for (const fs::path& file : list_folder(testlib_adapter_folder()))
    source.files[folder / file.filename()] = read_file(file);
  source.include_dirs.push_back(folder);
  validator.reports_stats = validator.composes = true;
  return validator;
}

}  // namespace judge

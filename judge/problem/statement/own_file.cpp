#include "judge/problem/statement/own_file.h"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>

#include "judge/base/error.h"
#include "judge/base/pattern.h"
#include "judge/base/saved_text.h"

namespace judge {
namespace {

std::string as_plain_utf8(std::string text, const std::string& file) {
  std::ranges::replace_if(
      text, [](char c) { return c == '\r' || c == '\v' || c == '\f'; }, '\n');
  const auto end = utf8::find_invalid(text.begin(), text.end());
  if (end != text.end())
    throw UsageError(fmt::format("{}:{}: this is not UTF-8; save the file in that encoding", file,
                                 1 + std::count(text.begin(), end, '\n')));
  if (const auto code = find_match(R"([\x00-\x08\x0E-\x1F\x{FDD0}\x{FFFE}\x{FFFF}])", text))
    throw UsageError(fmt::format("{}:{}: it has the control code U+{:04X}; remove it", file,
                                 code->line + 1,
                                 static_cast<unsigned>(utf8::utf8to32((*code)[0])[0])));
  return text;
}

}  // namespace

bool is_own_file(const Problem& problem, const fs::path& file) {
  std::error_code failure;
  const fs::path real = fs::weakly_canonical(file, failure);
  if (failure) return false;
  return problem.origin.workspace
             ? is_within(real, fs::weakly_canonical(problem.origin.workspace->folder))
             : problem.origin.may_reach(real);
}

fs::path own_file(const Problem& problem, const fs::path& file) {
  if (!is_own_file(problem, file))
    throw UsageError(shown(file) +
                     " is outside the problem's folder; put a copy beside the statement");
  return file;
}

std::string own_text(const Problem& problem, const fs::path& file) {
  return as_plain_utf8(read_text(own_file(problem, file), max_statement_bytes), shown(file));
}

std::string own_text(const Problem& problem, const Translation& translation) {
  return translation.text
             ? as_plain_utf8(*translation.text, shown(own_file(problem, translation.file)))
             : own_text(problem, translation.file);
}

}  // namespace judge

#include "judge/toolchain/references.h"

#include <optional>

#include "judge/base/text.h"

namespace judge {
namespace {

// If `rest` starts with an include directive, takes that off it.
std::optional<FileReference> take_include(std::string_view& rest) {
  std::string_view line = trimmed(rest.substr(0, rest.find('\n')));
  for (const std::string_view word : {"#", "include"}) {
    if (!line.starts_with(word)) return std::nullopt;
    line = trimmed(line.substr(word.size()));
  }
  if (!line.starts_with('"') && !line.starts_with('<')) return std::nullopt;
  const bool is_quoted = line.front() == '"';
  const std::size_t end = line.find(is_quoted ? '"' : '>', 1);
  if (end == std::string_view::npos) return std::nullopt;
  rest.remove_prefix(line.data() + end + 1 - rest.data());
  return FileReference{std::string(line.substr(1, end - 1)), is_quoted};
}

std::string_view after_comments(std::string_view text) {
  for (text = trimmed(text); text.starts_with("//") || text.starts_with("/*");
       text = trimmed(text)) {
    const std::string_view ending = text.starts_with("//") ? "\n" : "*/";
    const std::size_t end = text.find(ending, 2);
    // A backslash can splice lines, and so move a comment's end. Trust nothing after one.
    const bool may_be_spliced = text.substr(0, end).find('\\') != std::string_view::npos;
    if (end == std::string_view::npos || may_be_spliced) return {};
    text.remove_prefix(end + ending.size());
  }
  return text;
}

}  // namespace

std::vector<FileReference> included_headers(std::string_view text) {
  std::vector<FileReference> headers;
  for (std::string_view line : lines_of(text)) {
    if (auto header = take_include(line)) headers.push_back(std::move(*header));
  }
  return headers;
}

std::vector<FileReference> imported_modules(std::string_view python_text) {
  std::vector<FileReference> modules;
  for (const std::string_view line : lines_of(python_text)) {
    if (!trimmed(line).starts_with("import ") && !trimmed(line).starts_with("from ")) continue;
    for (const std::string& word : words_of(replace_all(std::string(line), ",", " "))) {
      modules.push_back({replace_all(word, ".", "/") + ".py"});
    }
  }
  return modules;
}

std::vector<std::string> leading_system_headers(std::string_view text) {
  std::vector<std::string> headers;
  while (true) {
    text = after_comments(text);
    const std::optional<FileReference> header = take_include(text);
    if (!header || header->looks_beside) return headers;
    headers.push_back(header->path);
  }
}

}  // namespace judge

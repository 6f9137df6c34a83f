#include <algorithm>
#include <cctype>

#include "judge/formats/kattis/export_draft.h"

namespace judge {
namespace {

// The length of the comment with which the text starts, or 0.
std::size_t comment_length(std::string_view text, bool is_script) {
  if (text.starts_with(is_script ? "#" : "//")) return std::min(text.find('\n'), text.size());
  if (is_script || !text.starts_with("/*")) return 0;
  const std::size_t end = text.find("*/", 2);
  return end == std::string_view::npos ? text.size() : end + 2;
}

// The length of the quoted text, or else of the character, with which the text starts.
std::size_t literal_length(std::string_view text) {
  if (text.front() != '"' && text.front() != '\'') return 1;
  std::size_t end = 1;
  while (end < text.size() && text[end] != text.front() && text[end] != '\n')
    end += text[end] == '\\' ? 2 : 1;
  return std::min(end + 1, text.size());
}

// Without comments and white space.
std::string bare_code(const fs::path& name, std::string_view text) {
  static const std::set<std::string> script_endings{"", ".py", ".py3", ".sh", ".rb", ".pl"};
  const bool is_script = script_endings.contains(extension_of(name));
  std::string code;
  while (!text.empty()) {
    const std::size_t comment = comment_length(text, is_script);
    const std::size_t length = comment > 0 ? comment : literal_length(text);
    if (comment == 0) code += text.substr(0, length);
    text.remove_prefix(length);
  }
  std::erase_if(code, [](unsigned char letter) { return std::isspace(letter) != 0; });
  return code;
}

bool own_code_has(const Tool& tool, const std::vector<std::string>& texts) {
  for (const auto& [path, content] : tool.source.files) {
    const fs::path name = fs::path(path).filename();
    if (name == "checker.h" || name == "testlib.h") continue;
    const std::string code = bare_code(name, content);
    for (const std::string& text : texts) {
      if (code.find(text) != std::string::npos) return true;
    }
  }
  return false;
}

}  // namespace

bool judges_mention(const Suite& suite, const std::vector<std::string>& texts) {
  return (suite.checker && own_code_has(*suite.checker, texts)) ||
         (suite.interactor && own_code_has(*suite.interactor, texts));
}

bool may_give_credit(const Suite& suite) {
  return judges_mention(suite, {".partial(", "->partial(", "score_multiplier", "score.txt", "quitp",
                                "_pc(", "(_points"});
}

}  // namespace judge

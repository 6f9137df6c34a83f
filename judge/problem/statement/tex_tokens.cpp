#include "judge/problem/statement/tex_tokens.h"

#include <utf8.h>

#include <algorithm>
#include <cctype>
#include <set>
#include <utility>

namespace judge {
namespace {

constexpr std::size_t max_expanded_tokens = 100'000;

bool is_tex_letter(char c) { return std::isalpha(static_cast<unsigned char>(c)) != 0; }

TexTokens split_tex(std::string_view tex) {
  TexTokens tokens;
  for (const char* at = tex.begin(); at != tex.end();) {
    const char* const start = at;
    if (utf8::next(at, tex.end()) == '\\' && at != tex.end()) {
      const char* const end_of_word = std::find_if_not(at, tex.end(), is_tex_letter);
      if (end_of_word == at) utf8::next(at, tex.end());
      at = std::max(at, end_of_word);
    }
    std::string& token = tokens.emplace_back(start, at);
    if (token.back() == '\n' || token.back() == '\t') token.back() = ' ';
  }
  return tokens;
}

std::string pop_token(TexTokens& pending) {
  if (pending.empty()) throw FormulaError("a macro or its argument is not complete");
  std::string token = std::move(pending.back());
  pending.pop_back();
  return token;
}

// One token, or those in a pair of braces.
TexTokens pop_argument(TexTokens& pending) {
  std::string token = pop_token(pending);
  while (token == " ") token = pop_token(pending);
  if (token != "{") return {token};
  TexTokens argument;
  for (int depth = 1;; argument.push_back(token)) {
    token = pop_token(pending);
    depth += token == "{" ? 1 : token == "}" ? -1 : 0;
    if (depth == 0) return argument;
  }
}

// 0 unless it is a digit.
std::size_t parameter_number(const std::string& token) {
  return token[0] >= '1' && token[0] <= '9' ? token[0] - '0' : 0;
}

}  // namespace

TexTokens TexLexer::tokens_of(std::string_view tex) {
  static const std::set<std::string> definers{"\\def", "\\gdef", "\\newcommand", "\\renewcommand"};
  TexTokens pending = split_tex(tex);
  std::ranges::reverse(pending);
  TexTokens tokens;
  while (!pending.empty()) {
    std::string token = pop_token(pending);
    if (definers.contains(token)) {
      define(pending);
    } else if (const auto macro = macros_.find(token); macro != macros_.end()) {
      expand(macro->second, pending);
    } else {
      tokens.push_back(std::move(token));
    }
  }
  return tokens;
}

void TexLexer::define(TexTokens& pending) {
  const TexTokens name = pop_argument(pending);
  if (name.size() != 1 || !name[0].starts_with('\\'))
    throw FormulaError("a macro's name must be one command");
  Macro macro;
  // "#1#2" and "[2]" both have the count as their last digit.
  while (!pending.empty() && pending.back() != "{")
    macro.parameters = std::max(macro.parameters, parameter_number(pop_token(pending)));
  macro.body = pop_argument(pending);
  macros_[name[0]] = std::move(macro);
}

void TexLexer::expand(const Macro& macro, TexTokens& pending) {
  std::vector<TexTokens> arguments(macro.parameters);
  for (TexTokens& argument : arguments) argument = pop_argument(pending);
  const auto push = [&](const TexTokens& tokens) {
    expanded_tokens_ += tokens.size() + 1;
    if (expanded_tokens_ > max_expanded_tokens) throw FormulaError("its macros expand without end");
    pending.insert(pending.end(), tokens.rbegin(), tokens.rend());
  };
  for (std::size_t i = macro.body.size(); i-- > 0;) {
    const std::size_t number = parameter_number(macro.body[i]);
    if (i > 0 && macro.body[i - 1] == "#" && number > 0 && number <= arguments.size()) {
      push(arguments[number - 1]);
      --i;
    } else {
      push({macro.body[i]});
    }
  }
}

std::string tex_of(const TexTokens& tokens) {
  std::string tex;
  bool ends_in_command = false;
  for (const std::string& token : tokens) {
    if (token.empty() || (token == " " && (tex.empty() || tex.ends_with(' ')))) continue;
    if (ends_in_command && is_tex_letter(token.front())) tex += ' ';
    tex += token;
    ends_in_command = token.find('\\') != std::string::npos && is_tex_letter(token.back());
  }
  if (tex.ends_with(' ')) tex.pop_back();
  return tex;
}

}  // namespace judge

#include "judge/search/mutate/mutations.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "generators/numbers.h"
#include "judge/base/text.h"

namespace judge {
namespace {

struct Swap {
  const char* kind;
  std::vector<std::string> replacements;
};

const std::map<std::string_view, Swap>& token_swaps() {
  static const std::map<std::string_view, Swap> swaps{
      {"<", {"comparison", {"<=", ">"}}},
      {"<=", {"comparison", {"<", "=="}}},
      {">", {"comparison", {">=", "<"}}},
      {">=", {"comparison", {">", "=="}}},
      {"==", {"comparison", {"!="}}},
      {"!=", {"comparison", {"=="}}},
      {"min", {"min-max", {"max"}}},
      {"max", {"min-max", {"min"}}},
      {"min_element", {"min-max", {"max_element"}}},
      {"max_element", {"min-max", {"min_element"}}},
      {"lower_bound", {"off-by-one", {"upper_bound"}}},
      {"upper_bound", {"off-by-one", {"lower_bound"}}},
      {"bisect_left", {"off-by-one", {"bisect_right"}}},
      {"bisect_right", {"off-by-one", {"bisect_left"}}},
      {"+", {"operator", {"-"}}},
      {"-", {"operator", {"+"}}},
      {"*", {"operator", {"+"}}},
      {"/", {"operator", {"*"}}},
      {"+=", {"operator", {"="}}},
      {"-=", {"operator", {"+="}}},
      {"&&", {"operator", {"||"}}},
      {"||", {"operator", {"&&"}}},
      {"and", {"operator", {"or"}}},
      {"or", {"operator", {"and"}}},
      {"true", {"constant", {"false"}}},
      {"false", {"constant", {"true"}}},
      {"True", {"constant", {"False"}}},
      {"False", {"constant", {"True"}}},
      {"int64_t", {"type", {"int32_t"}}},
      {"uint64_t", {"type", {"uint32_t"}}},
      {"__int128", {"type", {"long long"}}},
      {"double", {"type", {"float"}}}};
  return swaps;
}

class Mutator {
 public:
  Mutator(std::string_view source, Syntax syntax)
      : source_(source), syntax_(syntax), tokens_(code_tokens(source, syntax)) {
    std::erase_if(tokens_, [](const CodeToken& token) { return token.in_directive; });
  }

  std::vector<Mutation> run() && {
    const std::set<std::size_t> brackets = template_brackets();
    int depth = 0;
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      if (depth == 0) drop_statement(i);
      depth += depth_change(i);
      if (!brackets.contains(i)) swap_token(i);
      if (tokens_[i].kind == CodeToken::Kind::number) change_number(i);
      if (syntax_ != Syntax::python) narrow_type(i);
      shorten_loop(i);
    }
    return std::move(mutations_);
  }

 private:
  // Empty outside the source, on either side.
  std::string_view at(std::size_t i) const { return i < tokens_.size() ? tokens_[i].text : ""; }

  bool is_one_of(std::size_t i, std::initializer_list<std::string_view> texts) const {
    return std::find(texts.begin(), texts.end(), at(i)) != texts.end();
  }

  bool is_word(std::size_t i) const {
    return i < tokens_.size() && tokens_[i].kind == CodeToken::Kind::word;
  }

  bool starts_line(std::size_t i) const {
    if (i == 0 || i >= tokens_.size()) return true;
    return source_.find('\n', tokens_[i - 1].end()) < tokens_[i].offset;
  }

  int depth_change(std::size_t i) const {
    const bool braces_count = syntax_ == Syntax::python;
    if (is_one_of(i, {"(", "["}) || (braces_count && at(i) == "{")) return 1;
    return is_one_of(i, {")", "]"}) || (braces_count && at(i) == "}") ? -1 : 0;
  }

  void add(const char* kind, std::size_t first, std::size_t last, std::string replacement) {
    const std::size_t offset = tokens_[first].offset;
    mutations_.push_back({kind, offset, tokens_[last].end() - offset, std::move(replacement)});
  }

  // Changing these would only waste a compilation.
  std::set<std::size_t> template_brackets() const {
    std::set<std::size_t> brackets;
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < tokens_.size() && syntax_ != Syntax::python; ++i) {
      if (at(i) == "<") open.push_back(i);
      const bool closes = is_one_of(i, {">", ">>"});
      for (std::size_t n = closes ? at(i).size() : 0; n > 0 && !open.empty(); --n) {
        brackets.insert({open.back(), i});
        open.pop_back();
      }
      const bool fits_type = closes || tokens_[i].kind != CodeToken::Kind::symbol ||
                             is_one_of(i, {"<", ",", "::", "*"});
      if (!fits_type) open.clear();
    }
    return brackets;
  }

  void swap_token(std::size_t i) {
    if (at(i) == "!") add("operator", i, i, "");
    const auto swap = token_swaps().find(at(i));
    if (swap == token_swaps().end() || at(i - 1) == "long") return;
    for (const std::string& replacement : swap->second.replacements)
      add(swap->second.kind, i, i, replacement);
  }

  void change_number(std::size_t i) {
    // An exit code is no part of a solution's logic.
    if (at(i - 1) == "return" && at(i + 1) == ";" && is_after_main(i)) return;
    std::string digits = replace_all(replace_all(std::string(at(i)), "'", ""), "_", "");
    const std::size_t end = digits.find_last_not_of("uUlL") + 1;
    const std::string suffix = digits.substr(end);
    digits.resize(end);
    if (const auto whole = detail::parse_number<std::int64_t>(digits)) {
      if (*whole < INT64_MAX) add("off-by-one", i, i, std::to_string(*whole + 1) + suffix);
      if (*whole > 0) add("off-by-one", i, i, std::to_string(*whole - 1) + suffix);
      if (*whole >= 10) add("constant", i, i, std::to_string(*whole / 2) + suffix);
      if (!suffix.empty()) add("type", i, i, digits);
    } else if (const auto real = detail::parse_number<double>(digits)) {
      add("constant", i, i, fmt::format("{:e}", *real == 0 ? 1 : *real * 1000));
      if (*real != 0) add("constant", i, i, fmt::format("{:e}", *real / 2));
    }
  }

  bool is_after_main(std::size_t i) const {
    return source_.substr(0, tokens_[i].offset).find(" main(") != std::string_view::npos;
  }

  void narrow_type(std::size_t i) {
    if (at(i) != "long" || at(i - 1) == "long") return;
    if (at(i + 1) == "double") {
      add("type", i, i + 1, "float");
      return;
    }
    std::size_t last = i;
    while (is_one_of(last + 1, {"long", "int"})) ++last;
    add("type", i, last, "int");
  }

  // `i < n;` stops one early, and `range(n)` too.
  void shorten_loop(std::size_t i) {
    if (is_one_of(i, {"<", "!="}) && at(i - 2) == ";" && is_word(i - 1))
      add("off-by-one", i, i, "+ 1 " + std::string(at(i)));
    if (at(i - 2) == "range" && is_word(i) && at(i + 1) == ")")
      add("off-by-one", i, i, std::string(at(i)) + " - 1");
  }

  bool starts_statement(std::size_t i) const {
    if (syntax_ == Syntax::python) return starts_line(i);
    return is_one_of(i - 1, {";", "{", "}", ")", "else"});
  }

  // An assignment, a call or a jump. Without a declaration, the rest would not compile.
  bool can_be_dropped(std::size_t i) const {
    if (is_one_of(i, {"break", "continue", "++", "--"})) return true;
    if (!is_word(i) || is_one_of(i, {"if", "elif", "else", "for", "while", "do", "switch", "return",
                                     "try", "const"}))
      return false;
    while (at(i + 1) == "::") i += 2;
    return !is_word(i + 1) && !is_one_of(i + 1, {"<", "&", "*", "{", ":", ";", "}"});
  }

  void drop_statement(std::size_t first) {
    if (!starts_statement(first) || !can_be_dropped(first)) return;
    int depth = 0;
    for (std::size_t last = first; last < tokens_.size(); ++last) {
      depth += depth_change(last);
      if (depth > 0) continue;
      if (syntax_ != Syntax::python && is_one_of(last, {"{", "}"})) return;
      if (syntax_ == Syntax::python ? !starts_line(last + 1) : at(last) != ";") continue;
      add("statement", first, last, syntax_ == Syntax::python ? "pass" : ";");
      return;
    }
  }

  std::string_view source_;
  Syntax syntax_;
  std::vector<CodeToken> tokens_;
  std::vector<Mutation> mutations_;
};

std::string line_around(std::string_view text, std::size_t offset) {
  const std::size_t line_end_before = text.substr(0, offset).rfind('\n');
  text.remove_prefix(line_end_before == std::string_view::npos ? 0 : line_end_before + 1);
  return std::string(trimmed(text.substr(0, text.find('\n'))));
}

}  // namespace

std::string Mutation::applied_to(std::string source) const {
  return source.replace(offset, size, replacement);
}

std::vector<Mutation> mutations_of(std::string_view source, Syntax syntax) {
  return Mutator(source, syntax).run();
}

Source mutated(Source source, const Mutation& mutation) {
  std::string& text = source.files.at(source.own_unit());
  text = mutation.applied_to(std::move(text));
  return source;
}

ChangedLine changed_line(const std::string& source, const Mutation& mutation) {
  const std::string_view above = std::string_view(source).substr(0, mutation.offset);
  return {static_cast<std::size_t>(std::count(above.begin(), above.end(), '\n')) + 1,
          line_around(source, mutation.offset),
          line_around(mutation.applied_to(source), mutation.offset)};
}

}  // namespace judge

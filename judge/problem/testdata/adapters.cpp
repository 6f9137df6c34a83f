#include "judge/problem/testdata/adapters.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>

#include "judge/base/installation.h"
#include "judge/base/text.h"
#include "judge/run/toolchain/references.h"

namespace judge {
namespace {

using CodeTokens = std::span<const CodeToken>;

struct ValidatorHeader {
  const char* adapter;
  const char* mark;   // Tokens that only this header has, in the last declaration that matters.
  const char* reads;  // How the calls start that may read a value without a name.
  std::optional<std::string> (*rewrite)(std::string_view code) = nullptr;
};

// The variable that a call's result goes into, from the tokens before the call.
std::string_view variable_before(CodeTokens before) {
  const auto drop = [&](std::string_view text) {
    const bool is_there = !before.empty() && before.back().text == text;
    if (is_there) before = before.first(before.size() - 1);
    return is_there;
  };
  const auto drop_brackets = [&](std::string_view open, std::string_view close) {
    while (drop(close)) {
      while (!before.empty() && !drop(open)) before = before.first(before.size() - 1);
    }
  };
  drop_brackets("(", ")");  // A cast.
  if (!drop("=") && !(drop("(") && (drop("push_back") || drop("emplace_back")) && drop(".")))
    return {};
  drop_brackets("[", "]");
  return !before.empty() && before.back().kind == CodeToken::Kind::word ? before.back().text : "";
}

// Each read gets its variable's name, or else read1, read2 and so on by its place among the reads.
// None if the validator has a thing of its own under a call's name, which we would pass by.
std::optional<std::string> with_kodsport_calls_named(std::string_view code) {
  const std::vector<CodeToken> tokens = code_tokens(code, Syntax::c_like);
  std::string text;
  std::size_t copied = 0;
  std::set<std::string> names;
  for (std::size_t i = 1; i + 2 < tokens.size(); ++i) {
    const bool reads = is_listed(tokens[i].text, "Int Float SpacedInts SpacedFloats Line") ||
                       (tokens[i].text == "Char" && tokens[i + 2].text == ")");
    if (!reads && !is_listed(tokens[i].text, "Char Space Endl Eof die die_line AssertUnique"))
      continue;
    const bool is_qualified = i > 1 && tokens[i - 1].text == "::" && tokens[i - 2].text == "IO";
    const std::size_t first = is_qualified ? i - 2 : i;
    if (!is_qualified && is_listed(tokens[i - 1].text, ". -> ::")) continue;
    const bool is_declared = tokens[i - 1].kind == CodeToken::Kind::word &&
                             !is_listed(tokens[i - 1].text, "return else do");
    if (is_declared || !is_listed(tokens[i + 1].text, "( <")) return std::nullopt;
    std::string name;
    if (reads) {
      const std::string_view variable = variable_before(CodeTokens(tokens).first(first));
      name = variable.empty() ? fmt::format("read{}", names.size() + 1) : std::string(variable);
      for (int copy = 2; !names.insert(name).second; ++copy)
        name = fmt::format("{}{}", variable.empty() ? "read" : variable, copy);
    }
    text += code.substr(copied, tokens[first].offset - copied);
    text += fmt::format(R"(judge_adapter::Kodsport{{"{}"}}.)", name);
    copied = tokens[i].offset;
  }
  return text += code.substr(copied);
}

constexpr ValidatorHeader testlib_header{
    "testlib_adapter.h", "",
    ".readInt .readLong .readUnsigned .readToken .readWord .readLine .readString .readDouble "
    ".readReal .readStrict .readChar()"};

// Both have names that other headers have too, so they are known by their text.
constexpr std::array marked_headers{
    ValidatorHeader{"kodsport_adapter.h", "_validator_inst . destroy", "",
                    with_kodsport_calls_named},
    ValidatorHeader{"bapctools_adapter.h", "class InputValidator : public Validator",
                    ".test_string"}};

std::optional<std::size_t> end_of_include(std::string_view text, const fs::path& name) {
  for (const Directive& directive : directives_of(text)) {
    const std::optional<FileReference> header = included_header(directive);
    if (header && fs::path(header->path).filename() == name) return directive.end;
  }
  return std::nullopt;
}

// Where testlib.h is included, or ends if it has been pasted in, as `judge import` does.
std::optional<std::size_t> end_of_testlib(std::string_view text) {
  int depth = 0;
  for (const Directive& directive : directives_of(text)) {
    if (depth > 0) {
      depth += directive.name.starts_with("if") ? 1 : directive.name == "endif" ? -1 : 0;
      if (depth == 0) return directive.end;
    } else if (directive.name == "ifndef" && directive.operand == "_TESTLIB_H_") {
      depth = 1;
    }
  }
  return end_of_include(text, "testlib.h");
}

// The end of the function or class that has these tokens.
std::optional<std::size_t> end_of_marked(std::string_view text, const char* mark) {
  const std::vector<std::string> words = words_of(mark);
  if (text.find(std::ranges::max(words, {}, &std::string::size)) == std::string_view::npos)
    return std::nullopt;
  const std::vector<CodeToken> tokens = code_tokens(text, Syntax::c_like);
  const auto found = std::search(
      tokens.begin(), tokens.end(), words.begin(), words.end(),
      [](const CodeToken& token, const std::string& word) { return token.text == word; });
  int depth = 0;
  for (auto token = tokens.begin(); token != tokens.end(); ++token) {
    if (token->text == "{") ++depth;
    if (token->text != "}" || --depth > 0 || token < found) continue;
    return token + 1 != tokens.end() && token[1].text == ";" ? token[1].end() : token->end();
  }
  return std::nullopt;
}

struct AdapterPlace {
  const ValidatorHeader* header;
  std::size_t offset;  // In the main file.
};

std::optional<AdapterPlace> place_for_adapter(const Source& source) {
  if (const auto end = end_of_testlib(source.main_text())) return {{&testlib_header, *end}};
  for (const ValidatorHeader& header : marked_headers) {
    for (const auto& [path, text] : source.files) {
      std::optional<std::size_t> end = end_of_marked(text, header.mark);
      if (end && path != source.units.front())
        end = end_of_include(source.main_text(), fs::path(path).filename());
      if (end) return {{&header, *end}};
    }
  }
  return std::nullopt;
}

// The numbers of the lines that have one of these calls, each followed by a comma.
std::string reading_lines(std::string_view code, std::size_t first_line, const char* calls) {
  const std::vector<std::string> starts = words_of(calls);
  std::string numbers;
  for (std::size_t number = first_line; const std::string_view line : lines_of(code)) {
    const auto is_called = [&](const auto& call) { return line.find(call) != std::string::npos; };
    if (std::ranges::any_of(starts, is_called)) numbers += fmt::format("{},", number);
    ++number;
  }
  return numbers;
}

}  // namespace

std::optional<Tool> with_adapter(Tool validator) {
  Source& source = validator.source;
  if (validator.reports_stats || source.units.size() != 1) return std::nullopt;
  const std::optional<AdapterPlace> place = place_for_adapter(source);
  if (!place) return std::nullopt;

  const ValidatorHeader& header = *place->header;
  std::string& text = source.files.at(source.units.front());
  const std::string_view before = std::string_view(text).substr(0, place->offset);
  const std::string_view after = std::string_view(text).substr(place->offset);
  const std::optional<std::string> rest =
      header.rewrite != nullptr ? header.rewrite(after) : std::string(after);
  if (!rest) return std::nullopt;
  const std::size_t line = 1 + std::ranges::count(before, '\n');
  text = fmt::format("{}\n#define JUDGE_READING_LINES {}\n#include <{}>\n#line {}\n{}", before,
                     reading_lines(after, line, header.reads), header.adapter, line, *rest);
  const std::string folder = "judge-adapters";
  for (const fs::path& file : list_folder(adapters_folder()))
    source.files[folder / file.filename()] = read_file(file);
  source.include_dirs.push_back(folder);
  validator.reports_stats = validator.composes = true;
  return validator;
}

}  // namespace judge

#include "judge/formats/writing/adapters.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "judge/base/lexer.h"
#include "judge/base/text.h"
#include "judge/formats/common/inlined.h"
#include "judge/formats/writing/subtasks.h"

namespace judge {
namespace {

constexpr const char* c_adapter =
#include "adapter.c.inc"
    ;
constexpr const char* python_adapter =
#include "adapter.py.inc"
    ;
constexpr const char* c_comparer =
#include "compare.c.inc"
    ;

constexpr std::size_t max_fixed_arguments = 63;

// For both C and Python. Each line of the text is a literal of its own, and they are joined.
std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    if (c == '\n') {
      literal += "\\n\"\n\"";
    } else if (c == '"' || c == '\\') {
      literal += {'\\', c};
    } else if (static_cast<unsigned char>(c) < ' ') {
      literal += fmt::format("\\{:03o}", static_cast<int>(c));
    } else {
      literal += c;
    }
  }
  return literal + "\"";
}

const char* credit_setting(const PackageDraft& draft, const Tool& tool) {
  if (draft.suite.scoring.aggregate == Aggregate::whole) return "ignored";
  return credit_names.at(
      static_cast<std::size_t>(may_give_credit(draft, tool) ? draft.credit : Credit::none));
}

// The fields of the adapter's settings, up to its arguments.
std::string settings_of(const PackageDraft& draft, const Tool& tool, const Adaptation& adaptation) {
  const bool has_own_scale = tool.protocol == Protocol::testlib && tool.credit.full_points;
  return fmt::format(
      R"("{}", "{}", "{}", "{}", {}, {:d}, {:d}, {:d})", adaptation.role,
      protocol_names.at(static_cast<std::size_t>(tool.protocol)),
      protocol_names.at(static_cast<std::size_t>(adaptation.called_as)),
      credit_setting(draft, tool), has_own_scale ? *tool.credit.full_points : draft.full_points,
      tool.credit.takes_percent, adaptation.takes_scale, adaptation.has_packed_input);
}

bool is_python(const Source& source) {
  return source.language == "python" || source.language == "pypy";
}

bool declares_main(const std::vector<CodeToken>& tokens, std::size_t i) {
  if (tokens[i].text != "main" || i == 0 || i + 1 == tokens.size()) return false;
  const CodeToken& type = tokens[i - 1];
  return tokens[i + 1].text == "(" && type.kind == CodeToken::Kind::word && type.text != "return" &&
         type.text != "else";
}

// The program with other names for main and exit. Only main may end without a return, so that
// gets one.
std::string with_ends_renamed(const std::string& text, const std::string& prefix) {
  static const std::map<std::string_view, const char*> names{{"main", "main"},
                                                             {"exit", "exit"},
                                                             {"_exit", "exit_now"},
                                                             {"_Exit", "exit_now"},
                                                             {"quick_exit", "exit_now"}};
  std::string renamed;
  std::size_t copied = 0;
  std::optional<int> depth;  // Of braces, from main's name to its end.
  const std::vector<CodeToken> tokens = code_tokens(text, Syntax::c_like);
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const CodeToken& token = tokens[i];
    renamed.append(text, copied, token.offset - copied);
    copied = token.end();
    if (!depth && declares_main(tokens, i)) depth = 0;
    if (depth && !token.in_directive) {
      *depth += token.text == "{" ? 1 : token.text == "}" ? -1 : 0;
      if (depth == 0 && token.text == "}") renamed += "return 0; ";
      if (depth == 0 && (token.text == "}" || token.text == ";")) depth.reset();
    }
    const auto name = names.find(token.text);
    renamed += name != names.end() ? prefix + name->second : std::string(token.text);
  }
  return renamed + "\n";
}

std::string adapted_c(const std::string& text, const std::string& settings,
                      const std::string& arguments) {
  // The program may come from an earlier export, and have an adapter in it.
  std::string prefix = "adapter_";
  while (text.find(prefix) != std::string::npos) prefix.insert(0, "outer_");
  return fmt::format(R"({1}
{2}
{0}int main({0}int argc, {0}words argv) {{
  const struct {0}settings settings = {{{3}, {{{4}0}}}};
  {0}run(settings, ({0}program){0}main, argc, argv);
}}
)",
                     prefix, replace_all(c_adapter, "adapter_", prefix),
                     with_ends_renamed(text, prefix), settings, arguments);
}

}  // namespace

ProgramFile as_one_file(const PackageDraft& draft, const Source& source, bool leaves_testlib_out) {
  constexpr const char* mark = "#include JUDGE_TESTLIB\n";
  Source copy = source;
  for (auto& [name, text] : copy.files) {
    if (leaves_testlib_out && fs::path(name).filename() == "testlib.h") text = mark;
  }
  const FileTexts files = portable_files(copy);
  if (files.size() != 1 || source.language == script_language)
    draft.refuse(source.name + " is several files, and the format needs it as one");
  const auto& [name, text] = *files.begin();
  const std::string extension = extension_of(name);
  return {source.language, extension.starts_with(".py") ? ".py" : extension,
          replace_all(text, mark, "#include \"testlib.h\"\n")};
}

bool can_be_adapted(const Source& source) {
  return source.language != script_language && (is_python(source) || is_c_family(source)) &&
         portable_files(source).size() == 1;
}

ProgramFile adapted(const PackageDraft& draft, const Tool& tool, const Adaptation& adaptation) {
  if (!can_be_adapted(tool.source))
    draft.refuse(tool.source.name +
                 " needs an adapter to the format's protocol, and judge has those only for one "
                 "file of C, C++ "
                 "or Python 3");
  if (adaptation.arguments.size() > max_fixed_arguments)
    draft.refuse(
        fmt::format("{} has more than {} arguments", tool.source.name, max_fixed_arguments));
  ProgramFile file = as_one_file(draft, tool.source, adaptation.leaves_testlib_out);
  if (file.text.starts_with("\xEF\xBB\xBF")) file.text.erase(0, 3);
  const std::string settings = settings_of(draft, tool, adaptation);
  std::string arguments;
  for (const std::string& argument : adaptation.arguments)
    arguments += string_literal(argument) + ", ";
  file.text = is_python(tool.source)
                  ? fmt::format("{}\n\nadapt(Adapter({}, [{}]),\n{})\n", python_adapter, settings,
                                arguments, string_literal(file.text))
                  : adapted_c(file.text, settings, arguments);
  return file;
}

const Tool& checker_or_comparer(const PackageDraft& draft) {
  static const Tool comparer{{"compare.c", "c", {{"compare.c", c_comparer}}, {"compare.c"}}};
  return draft.suite.task.checker ? *draft.suite.task.checker : comparer;
}

}  // namespace judge

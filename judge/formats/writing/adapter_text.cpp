#include "judge/formats/writing/adapter_text.h"

#include <fmt/format.h>

#include <map>

#include "judge/base/lexer.h"
#include "judge/base/text.h"

namespace judge {
namespace {

constexpr const char* c_adapter =
#include "adapter.c.inc"
    ;
constexpr const char* python_adapter =
#include "adapter.py.inc"
    ;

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

// The fields of the adapter's settings, up to its arguments.
std::string settings_text(const AdapterSettings& settings) {
  const Adaptation& adaptation = settings.adaptation;
  return fmt::format(
      R"("{}", "{}", "{}", "{}", {}, {:d}, {:d}, {:d})", adaptation.role,
      protocol_names.at(static_cast<std::size_t>(settings.speaks)),
      protocol_names.at(static_cast<std::size_t>(adaptation.called_as)),
      settings.credit ? credit_names.at(static_cast<std::size_t>(*settings.credit)) : "ignored",
      settings.full_points, settings.takes_percent, adaptation.takes_scale,
      adaptation.has_packed_input);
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

ProgramFile in_adapter(ProgramFile file, const AdapterSettings& settings) {
  if (file.text.starts_with("\xEF\xBB\xBF")) file.text.erase(0, 3);
  std::string arguments;
  for (const std::string& argument : settings.adaptation.arguments)
    arguments += string_literal(argument) + ", ";
  file.text = file.extension == ".py"
                  ? fmt::format("{}\n\nadapt(Adapter({}, [{}]),\n{})\n", python_adapter,
                                settings_text(settings), arguments, string_literal(file.text))
                  : adapted_c(file.text, settings_text(settings), arguments);
  return file;
}

}  // namespace judge

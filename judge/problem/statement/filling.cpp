#include "judge/problem/statement/filling.h"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/problem/statement/formula.h"
#include "judge/problem/statement/markdown.h"
#include "judge/problem/statement/source.h"

namespace judge {
namespace {

using PieceKind = SourcePiece::Kind;

constexpr std::size_t max_name_bytes = 100;
constexpr std::size_t max_filled_bytes = mebibyte;

Element formula_or_code(const SourcePiece& piece, TexLexer& lexer, StatementFaults& faults) {
  try {
    return parse_formula(lexer.tokens_of(piece.text), piece.kind == PieceKind::displayed_formula);
  } catch (const FormulaError& error) {
    const std::string tex = replace_all(piece.text, "\n", " ");
    faults.warn(fmt::format("the formula ${}$ is shown as it was typed: {}", head_of(tex, 1, 60),
                            error.what()),
                piece.line);
    return labelled("code", tex);
  }
}

bool is_slot(const std::string& name) {
  return name == "subtasks" || name == "nextsample" || name == "remainingsamples" ||
         name.starts_with("sample ");
}

// TeX and code have double braces of their own, and so has a set of sets.
bool is_meant_as_name(const std::string& name, PieceKind kind) {
  const std::string lower = lower_case(name);
  if (lower.find_first_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos ||
      name.find_first_of(",\\^") != std::string::npos)
    return false;
  if (kind == PieceKind::prose) return true;
  const bool is_formula = kind != PieceKind::code;
  return std::ranges::any_of(
             std::array{"max", "min", ".points", "_limit", "tolerance"},
             [&](const char* part) { return lower.find(part) != std::string::npos; }) ||
         (is_formula && lower.find('.') != std::string::npos);
}

// A number must stay one thing beside its neighbours, as in 2^{{k.max}} and {{n.max}}^2.
std::string as_operand(const std::string& tex, std::string_view before, std::string_view after) {
  const bool is_base = after.starts_with('^') || after.starts_with('!');
  const bool is_product = tex.starts_with('-') || tex.find("\\cdot") != std::string::npos;
  if (is_base ? is_product || tex.ends_with('}') : is_product && before.ends_with('/'))
    return "{(" + tex + ")}";
  const auto follows = [&](const char* sign) { return before.ends_with(sign); };
  const bool stands_free =
      before.empty() || std::ranges::any_of(std::array{"=", "<", "\\le", "\\leq"}, follows);
  return stands_free && !is_base ? tex : "{" + tex + "}";
}

class Filler {
 public:
  Filler(const std::map<std::string, NamedValue>& values, StatementFaults& faults)
      : values_(values), faults_(faults) {}

  FilledText fill(std::string_view markdown) {
    for (SourcePiece& piece : split_source(markdown, faults_)) {
      if (piece.kind == PieceKind::footnote || piece.kind == PieceKind::footnote_mark) {
        add_footnote(piece);
        continue;
      }
      add_names(piece);
      if (piece.kind == PieceKind::prose || piece.kind == PieceKind::code) {
        source_.add_text(piece.text);
      } else if (Element formula = formula_or_code(piece, lexer_, faults_);
                 !formula.children.empty()) {
        source_.add_element(std::move(formula));
      }
    }
    Elements blocks = source_.parse(faults_);
    for (Element& block : blocks) {
      if (block.tag == "p" && block.children[0].attributes.erase("defines") > 0)
        block.attributes["class"] = "footnote";
    }
    return {std::move(blocks), std::move(group_values_)};
  }

 private:
  void add_footnote(const SourcePiece& piece) {
    const std::size_t number =
        footnotes_.try_emplace(piece.text, footnotes_.size() + 1).first->second;
    Element mark{"sup", {text_node(std::to_string(number))}, {{"class", "footnote"}}};
    if (piece.kind == PieceKind::footnote) {
      source_.add_text("\n");
      mark.attributes["defines"] = "";
    }
    source_.add_element(std::move(mark));
  }

  // Leaves in the piece the text that is still to be added.
  void add_names(SourcePiece& piece) {
    const std::string text = std::exchange(piece.text, "");
    std::size_t line = piece.line;
    for (std::size_t at = 0; at < text.size();) {
      const std::string_view rest = std::string_view(text).substr(at, max_name_bytes);
      const bool is_escaped = at > 0 && text[at - 1] == '\\' && piece.kind != PieceKind::code;
      const std::size_t end =
          rest.starts_with("{{") && !is_escaped ? rest.find_first_of("{}\n", 2) : std::string::npos;
      if (end != std::string::npos && rest.substr(end).starts_with("}}") &&
          add_name(std::string(trimmed(rest.substr(2, end - 2))), line, rest.substr(end + 2),
                   piece)) {
        at += end + 2;
      } else {
        line += text[at] == '\n' ? 1 : 0;
        piece.text += text[at++];
      }
    }
  }

  bool add_name(const std::string& name, std::size_t line, std::string_view after,
                SourcePiece& piece) {
    const auto add_element = [&](Element element) {
      source_.add_text(std::exchange(piece.text, ""));
      source_.add_element(std::move(element));
    };
    if (piece.kind == PieceKind::prose && is_slot(name)) {
      add_element({"slot", {}, {{"name", name}, {"line", std::to_string(line)}}});
      return true;
    }
    const auto found = values_.find(name);
    if (found == values_.end()) {
      if (is_meant_as_name(name, piece.kind)) complain_of(name, line);
      return false;
    }
    const auto& [value, doubt, is_of_group] = found->second;
    if (is_of_group) group_values_.insert(name);
    if (!doubt.empty()) faults_.warn(fmt::format("{{{{{}}}}}: {}", name, doubt), line);
    if (const auto* const text = std::get_if<std::string>(&value)) {
      if ((filled_bytes_ += text->size()) > max_filled_bytes)
        throw UsageError(fmt::format("{}: its constants add more than {} MiB", faults_.file,
                                     max_filled_bytes / mebibyte));
      piece.text += printable_lines(*text);
      return true;
    }
    const std::string plain = format_number(std::get<Number>(value));
    const std::string tex = number_as_tex(std::get<Number>(value));
    if (piece.kind == PieceKind::code ||
        (piece.kind == PieceKind::prose && tex == plain && !tex.starts_with('-'))) {
      piece.text += plain;
    } else if (piece.kind == PieceKind::prose) {
      add_element(parse_formula(lexer_.tokens_of(tex)));
    } else {
      piece.text += as_operand(tex, trimmed(piece.text), trimmed(after));
    }
    return true;
  }

  void complain_of(const std::string& name, std::size_t line) {
    if (faults_.errors.size() > StatementFaults::max_messages) return;
    std::vector<std::string> names{"subtasks", "nextsample", "remainingsamples"};
    bool has_bounds = false;
    const bool wants_group = std::ranges::count(name, '.') > 1 || name.ends_with(".points");
    for (const auto& [known, value] : values_) {
      if (value.is_of_group == wants_group) names.insert(names.end() - 3, known);
      has_bounds |= known.ends_with(".max");
    }
    const bool lacks_validator = !has_bounds && (name.ends_with(".max") || name.ends_with(".min"));
    faults_.fail(fmt::format("unknown name {{{{{}}}}}; {}", name,
                             lacks_validator
                                 ? "bounds come from a validator that is written with validator.h"
                                 : suggestion(name, names)),
                 line);
  }

  const std::map<std::string, NamedValue>& values_;
  StatementFaults& faults_;
  MarkdownSource source_;
  TexLexer lexer_;
  std::map<std::string, std::size_t> footnotes_;
  std::size_t filled_bytes_ = 0;
  std::set<std::string> group_values_;
};

}  // namespace

FilledText fill_in(std::string_view markdown, const std::map<std::string, NamedValue>& values,
                   StatementFaults& faults) {
  return Filler(values, faults).fill(markdown);
}

Elements with_formulas(std::string_view text, StatementFaults& faults) {
  TexLexer lexer;
  StatementFaults of_dollars;
  Elements inlines;
  for (SourcePiece& piece : split_source(text, of_dollars)) {
    piece.line = 0;
    inlines.push_back(piece.kind == PieceKind::formula ? formula_or_code(piece, lexer, faults)
                                                       : text_node(piece.text));
  }
  return inlines;
}

}  // namespace judge

#include "judge/problem/statement/formula.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <optional>
#include <set>
#include <utility>

#include "judge/base/text.h"
#include "judge/problem/statement/formula_spacing.h"
#include "judge/problem/statement/tex_symbols.h"

namespace judge {
namespace {

constexpr int max_formula_depth = 16;

using TexTable = std::map<std::string, std::string>;

const TexTable tex_fonts{
    {"\\mathrm", "\\mathrm"},         {"\\mathit", "\\mathit"},   {"\\mathbf", "\\mathbf"},
    {"\\mathsf", "\\mathsf"},         {"\\mathtt", "\\mathtt"},   {"\\mathbb", "\\mathbb"},
    {"\\mathcal", "\\mathcal"},       {"\\mathscr", "\\mathcal"}, {"\\mathfrak", "\\mathfrak"},
    {"\\boldsymbol", "\\boldsymbol"}, {"\\bm", "\\boldsymbol"},   {"\\Bbb", "\\mathbb"}};
const TexTable tex_font_switches{{"\\rm", "\\mathrm"}, {"\\it", "\\mathit"},
                                 {"\\bf", "\\mathbf"}, {"\\sf", "\\mathsf"},
                                 {"\\tt", "\\mathtt"}, {"\\cal", "\\mathcal"}};
const TexTable tex_text_styles{{"\\text", ""},         {"\\textrm", ""},     {"\\mbox", ""},
                               {"\\textnormal", ""},   {"\\textsf", ""},     {"\\textbf", "bold"},
                               {"\\textit", "italic"}, {"\\emph", "italic"}, {"\\texttt", "mono"}};
const TexTable tex_accents{{"\\hat", "ˆ"},           {"\\widehat", "ˆ"}, {"\\tilde", "˜"},
                           {"\\widetilde", "˜"},     {"\\bar", "¯"},     {"\\dot", "˙"},
                           {"\\ddot", "¨"},          {"\\check", "ˇ"},   {"\\vec", "→"},
                           {"\\overrightarrow", "→"}};
const TexTable tex_classes{{"\\mathbin", "binary"},       {"\\mathrel", "relation"},
                           {"\\mathord", "normal"},       {"\\mathopen", "opening"},
                           {"\\mathclose", "closing"},    {"\\mathop", "function"},
                           {"\\operatorname", "function"}};
const TexTable tex_sizes{
    {"\\big", "1.2em"}, {"\\Big", "1.8em"}, {"\\bigg", "2.4em"}, {"\\Bigg", "3em"}};

bool is_digit_token(const std::string& token) {
  return !token.empty() && token[0] >= '0' && token[0] <= '9';
}

Element math_operator(const std::string& text, const std::string& kind) {
  return {"mo", {text_node(text)}, {{"class", kind}, {"stretchy", "false"}}};
}

Element math_space(const std::string& ems) {
  // MathML has no negative widths.
  return {"mspace", {}, {{"width", ems.starts_with('-') ? "0em" : ems + "em"}}};
}

Element math_fence(const std::string& character, const std::string& kind) {
  return {
      "mo", {text_node(character)}, {{"class", kind}, {"stretchy", "true"}, {"symmetric", "true"}}};
}

Element fenced(const std::string& left, Elements inside, const std::string& right) {
  if (!left.empty()) inside.insert(inside.begin(), math_fence(left, "opening"));
  if (!right.empty()) inside.push_back(math_fence(right, "closing"));
  return {"mrow", std::move(inside), {{"class", "fenced"}}};
}

Element fraction(Element above, Element below, bool is_binomial) {
  Element stacked{"mfrac", {std::move(above), std::move(below)}};
  if (!is_binomial) return stacked;
  stacked.attributes["linethickness"] = "0";
  return {"mrow",
          {math_fence("(", "opening"), stacked, math_fence(")", "closing")},
          {{"class", "binomial"}}};
}

Element in_style(Elements row, bool is_displayed) {
  return {"mstyle",
          std::move(row),
          {{"displaystyle", is_displayed ? "true" : "false"}, {"scriptlevel", "0"}}};
}

// Reads by recursive descent. As it goes, it respells in `tokens_` what plain LaTeX would not take.
class FormulaParser {
 public:
  explicit FormulaParser(TexTokens tokens) : tokens_(std::move(tokens)) {}

  Element formula() {
    const Element lines = table("");
    if (!peek().empty()) throw FormulaError(fmt::format("{} has no partner", peek()));
    const Elements& first_line = lines.children.front().children;
    if (lines.children.size() == 1 && first_line.size() == 1)
      return {"math", first_line.front().children, {{"alttext", tex_of(tokens_)}}};
    const std::string name = lines.attribute("class");
    return {"math",
            {lines},
            {{"alttext", fmt::format("\\begin{{{0}}} {1} \\end{{{0}}}", name, tex_of(tokens_))}}};
  }

 private:
  // Empty at the end.
  std::string peek() {
    while (next_ < tokens_.size() && tokens_[next_] == " ") ++next_;
    return next_ < tokens_.size() ? tokens_[next_] : "";
  }

  std::string take() {
    if (peek().empty()) throw FormulaError("it ends too early");
    return tokens_[next_++];
  }

  bool accept(const std::string& token) { return peek() == token && !take().empty(); }

  void expect(const std::string& token) {
    if (!accept(token)) throw FormulaError(fmt::format("a {} is missing", token));
  }

  void respell_last(std::string spelling) { tokens_[next_ - 1] = std::move(spelling); }

  // An argument that is a name or a length. It has no command in it.
  std::string word(const std::string& opening = "{", const std::string& closing = "}") {
    expect(opening);
    std::string text;
    while (!accept(closing)) text += take();
    if (text.find_first_of("\\^{%#$") != std::string::npos)
      throw FormulaError(fmt::format("\"{}\" is not a plain word", text));
    return text;
  }

  Elements row(const std::string& closing = "}") {
    static const std::set<std::string> ends{"", "}", "&", "\\\\", "\\right", "\\end"};
    const std::string outer_font = font_;
    Elements atoms;
    std::optional<Element> numerator;
    bool is_binomial = false;
    while (!ends.contains(peek()) && peek() != closing) {
      if (tex_font_switches.contains(peek())) {
        font_ = tex_font_switches.at(take());
      } else if (!numerator && (peek() == "\\over" || peek() == "\\choose")) {
        is_binomial = take() == "\\choose";
        numerator = {"mrow", std::exchange(atoms, {})};
      } else {
        atoms.push_back(with_scripts());
      }
    }
    font_ = outer_font;
    if (numerator) return {fraction(*numerator, {"mrow", atoms}, is_binomial)};
    return atoms;
  }

  Element argument() {
    const bool is_group = peek() == "{";
    const std::size_t first = next_;
    Element one = atom(false);
    // MathJax takes x^\frac12 and \hat\log, but LaTeX needs braces.
    if (!is_group && tokens_[first].size() > 1) {
      tokens_[first].insert(0, "{");
      tokens_[next_ - 1] += "}";
    }
    return one.tag == "mrow" ? one : Element{"mrow", {std::move(one)}};
  }

  Element with_scripts() {
    Element base = peek() == "^" || peek() == "_" || peek() == "'" ? Element{"mrow"} : atom(true);
    bool has_limits =
        base.attribute("movablelimits") == "true" || base.attribute("class") == "brace";
    if (peek() == "\\limits" || peek() == "\\nolimits") {
      if (base.attribute("class") != "function" && base.attribute("class") != "large")
        throw FormulaError(peek() + " must follow an operator");
      has_limits = take() == "\\limits";
      base.attributes["movablelimits"] = "false";
    }
    std::optional<Element> below;
    std::optional<Element> above;
    std::string primes;
    while (peek() == "_" || peek() == "^" || (peek() == "'" && !above)) {
      const std::string mark = take();
      std::optional<Element>& script = mark == "_" ? below : above;
      if (script) throw FormulaError(fmt::format("a second {} needs braces", mark));
      if (mark == "'") {
        primes += "′";
      } else {
        script = argument();
      }
    }
    if (!primes.empty()) {
      if (!above) above = {"mrow"};
      above->children.insert(above->children.begin(), math_operator(primes, "normal"));
    }
    if (below && above) return {has_limits ? "munderover" : "msubsup", {base, *below, *above}};
    if (below) return {has_limits ? "munder" : "msub", {base, *below}};
    if (above) return {has_limits ? "mover" : "msup", {base, *above}};
    return base;
  }

  Element atom(bool joins_digits) {
    if (++depth_ > max_formula_depth)
      throw FormulaError(fmt::format("it is nested more than {} deep", max_formula_depth));
    // In TeX these start a comment or a parameter, which nobody means in a statement.
    if (peek() == "%" || peek() == "#") tokens_[next_].insert(0, "\\");
    const std::string token = take();
    Element result;
    if (token == "{") {
      const int outer_fences = std::exchange(open_fences_, 0);
      result = {"mrow", row()};
      open_fences_ = outer_fences;
      expect("}");
    } else if (is_digit_token(token)) {
      result = labelled("mn", in_math_font(token[0], font_));
      while (joins_digits && is_digit_token(peek()))
        result.children[0].text += in_math_font(take()[0], font_);
    } else if (std::isalpha(static_cast<unsigned char>(token[0])) != 0) {
      result = labelled("mi", in_math_font(token[0], font_));
      if (font_ == "\\mathrm") result.attributes["mathvariant"] = "normal";
    } else if (const TexSymbol* const known = find_tex_symbol(token)) {
      result = symbol(*known);
    } else if (token.starts_with('\\')) {
      result = command(token);
    } else if (token.size() > 1) {
      result = labelled("mtext", token);
      respell_last("\\text{" + token + "}");
    } else {
      throw FormulaError(token + " is out of place");
    }
    --depth_;
    return result;
  }

  Element symbol(const TexSymbol& known) {
    respell_last(known.command);
    if (known.kind == "space") return math_space(known.character);
    if (known.kind == "letter") return labelled("mi", known.character);
    Element sign = math_operator(known.character, known.kind == "limit" ? "function" : known.kind);
    if (known.kind == "limit" || (known.kind == "large" && !known.command.ends_with("int")))
      sign.attributes["movablelimits"] = "true";
    return sign;
  }

  Element command(const std::string& name) {
    if (tex_fonts.contains(name)) {
      respell_last(tex_fonts.at(name));
      const std::string outer_font = std::exchange(font_, tex_fonts.at(name));
      Element styled = argument();
      font_ = outer_font;
      return styled;
    }
    if (tex_text_styles.contains(name)) return text(tex_text_styles.at(name));
    if (tex_accents.contains(name))
      return {"mover",
              {argument(), math_operator(tex_accents.at(name), "normal")},
              {{"accent", "true"}}};
    if (tex_classes.contains(name)) {
      const bool has_limits = name == "\\mathop" || accept("*");
      Element sign = math_operator(text_of(argument()), tex_classes.at(name));
      if (has_limits) sign.attributes["movablelimits"] = "true";
      return sign;
    }
    const std::string size = name.substr(0, name.find_last_not_of("lrm") + 1);
    if (tex_sizes.contains(size) && name.size() <= size.size() + 1) {
      Element sign = math_fence(delimiter(), name.ends_with('l')   ? "opening"
                                             : name.ends_with('r') ? "closing"
                                                                   : "normal");
      sign.attributes["minsize"] = sign.attributes["maxsize"] = tex_sizes.at(size);
      return sign;
    }
    static const std::set<std::string> fractions{"\\frac",  "\\dfrac",  "\\tfrac", "\\cfrac",
                                                 "\\binom", "\\dbinom", "\\tbinom"};
    if (fractions.contains(name)) {
      Element above = argument();
      Element stacked = fraction(std::move(above), argument(), name.ends_with("binom"));
      return name[1] == 'f' || name[1] == 'b' ? stacked : in_style({stacked}, name[1] != 't');
    }
    return structure(name);
  }

  Element structure(const std::string& name) {
    if (name == "\\sqrt") {
      if (!accept("[")) return {"msqrt", {argument()}};
      const Element index{"mrow", row("]")};
      expect("]");
      return {"mroot", {argument(), index}};
    }
    if (name == "\\left") {
      const std::string left = delimiter();
      ++open_fences_;
      Elements inside = row();
      --open_fences_;
      expect("\\right");
      return fenced(left, std::move(inside), delimiter());
    }
    if (name == "\\middle" && open_fences_ > 0) return math_fence(delimiter(), "relation");
    if (name == "\\begin") return environment();
    if (name == "\\displaystyle" || name == "\\textstyle") return in_style(row(), name[1] == 'd');
    if (name == "\\overline" || name == "\\underline" || name == "\\boxed")
      return {"mrow", {argument()}, {{"class", name.substr(1)}}};
    if (name == "\\overbrace" || name == "\\underbrace") {
      const bool is_over = name[1] == 'o';
      return {is_over ? "mover" : "munder",
              {argument(), labelled("mo", is_over ? "⏞" : "⏟")},
              {{"class", "brace"}}};
    }
    if (name == "\\overset" || name == "\\stackrel" || name == "\\underset") {
      const Element script = argument();
      Element base = argument();
      return {name[1] == 'u' ? "munder" : "mover",
              {base.children.size() == 1 ? base.children[0] : base, script}};
    }
    if (name == "\\xrightarrow" || name == "\\xleftarrow")
      return {"mover", {math_operator(name[2] == 'r' ? "⟶" : "⟵", "relation"), argument()}};
    if (name == "\\pmod" || name == "\\mod") {
      const Elements modulus{math_operator("mod", "function"), math_space("0.17"), argument()};
      if (name == "\\mod") return {"mrow", {math_space("0.67"), {"mrow", modulus}}};
      return {"mrow",
              {math_space("0.44"),
               math_operator("(", "opening"),
               {"mrow", modulus},
               math_operator(")", "closing")}};
    }
    if (name == "\\substack") {
      expect("{");
      Element lines = table("c");
      expect("}");
      return lines;
    }
    if (name == "\\not") return negation();
    if (name == "\\hspace") return horizontal_space();
    if (name == "\\phantom") return {"mphantom", {argument()}};
    if (name == "\\color" || name == "\\textcolor") {
      const std::string colour = word();
      if (!is_listed(colour, "red green blue cyan magenta yellow black white"))
        throw FormulaError(fmt::format("LaTeX has no colour \"{}\"", colour));
      return {"mstyle", name == "\\color" ? row() : Elements{argument()}, {{"mathcolor", colour}}};
    }
    throw FormulaError(name + " is not a command that judge knows here");
  }

  // Empty for ".".
  std::string delimiter() {
    static const TexTable angles{{"<", "\\langle"}, {">", "\\rangle"}};
    const std::string token = take();
    const TexSymbol* const known =
        find_tex_symbol(angles.contains(token) ? angles.at(token) : token);
    if (known == nullptr || !is_listed(known->character, "( ) [ ] { } ⟨ ⟩ ⌊ ⌋ ⌈ ⌉ | ‖ / \\ ↑ ↓ ."))
      throw FormulaError(token + " is not a bracket");
    respell_last(known->command);
    return token == "." ? "" : known->character;
  }

  Element negation() {
    static const TexTable negated{{"=", "≠"}, {"∈", "∉"}, {"≡", "≢"}, {"∣", "∤"},
                                  {"|", "∤"}, {"<", "≮"}, {">", "≯"}, {"≤", "≰"},
                                  {"≥", "≱"}, {"⊂", "⊄"}, {"⊆", "⊈"}, {"∃", "∄"}};
    const std::string sign = text_of(atom(false));
    return math_operator(negated.contains(sign) ? negated.at(sign) : sign + "\u0338", "relation");
  }

  Element horizontal_space() {
    static const std::map<std::string, double> ems{{"em", 1},    {"ex", 0.43}, {"pt", 0.1},
                                                   {"mm", 0.28}, {"cm", 2.8},  {"in", 7.2}};
    const std::string length = word();
    char* unit = nullptr;
    const double amount = std::strtod(length.c_str(), &unit);
    if (!ems.contains(unit) || !(amount < 1000)) throw FormulaError(length + " is not a length");
    return math_space(fmt::format("{:.2f}", amount * ems.at(unit)));
  }

  Element text(const std::string& style) {
    Elements parts;
    const auto add = [&](const std::string& characters) {
      if (parts.empty() || parts.back().tag != "mtext")
        parts.push_back({"mtext", {text_node("")}, {{"class", style}}});
      // MathML drops ordinary spaces at the ends.
      parts.back().children[0].text += characters == " " ? "\u00A0" : characters;
    };
    int depth = 0;
    peek();
    do {
      if (next_ == tokens_.size()) throw FormulaError("a } is missing");
      std::string token = tokens_[next_++];
      if (token == "{" || (token == "}" && depth > 0)) {
        depth += token == "{" ? 1 : -1;
      } else if (token == "$") {
        parts.push_back({"mrow", row("$")});
        expect("$");
      } else if (token == "~" || token == "\\ " || token == "\\," || token == "\\;") {
        add(" ");
      } else {
        if (token.size() == 2 && token[0] == '\\' && std::ispunct(token[1]) != 0) token.erase(0, 1);
        if (token.size() > 1 && token[0] == '\\')
          throw FormulaError(token + " is not a command that judge knows in text");
        add(token);
        respell_last(token == "<" || token == ">" || token == "|" ? token : as_latex_text(token));
      }
    } while (depth > 0);
    return {"mrow", std::move(parts)};
  }

  Element environment() {
    struct Environment {
      std::string columns;  // As for `table`.
      std::string left{};
      std::string right{};
    };
    static const std::map<std::string, Environment> environments{{"matrix", {"c"}},
                                                                 {"smallmatrix", {"c"}},
                                                                 {"pmatrix", {"c", "(", ")"}},
                                                                 {"bmatrix", {"c", "[", "]"}},
                                                                 {"Bmatrix", {"c", "{", "}"}},
                                                                 {"vmatrix", {"c", "|", "|"}},
                                                                 {"Vmatrix", {"c", "‖", "‖"}},
                                                                 {"cases", {"l", "{"}},
                                                                 {"array", {"c"}},
                                                                 {"aligned", {""}},
                                                                 {"gathered", {""}}};
    // These cannot be inside a formula in LaTeX, or need more packages.
    static const TexTable stand_ins{{"align", "aligned"},
                                    {"split", "aligned"},
                                    {"gather", "gathered"},
                                    {"equation", "gathered"},
                                    {"dcases", "cases"}};
    const auto read_name = [&] {
      const std::size_t start = next_;
      std::string name = replace_all(word(), "*", "");
      if (stand_ins.contains(name)) name = stand_ins.at(name);
      for (std::size_t i = start; i < next_; ++i) tokens_[i].clear();
      respell_last("{" + name + "}");
      return name;
    };
    const std::string name = read_name();
    if (!environments.contains(name))
      throw FormulaError(name + " is not an environment that judge knows");
    const Environment& shape = environments.at(name);
    const std::string columns = name == "array" ? replace_all(word(), "|", "") : shape.columns;
    if (columns.find_first_not_of("lcr") != std::string::npos)
      throw FormulaError("the columns of an array must be l, c or r");
    Element cells = table(columns);
    if (!accept("\\end") || read_name() != name)
      throw FormulaError(fmt::format("\\end{{{}}} is missing", name));
    return fenced(shape.left, {std::move(cells)}, shape.right);
  }

  // `columns` has l, c or r for each, and is repeated. Without any, these are lines of a formula.
  Element table(std::string columns) {
    Element grid{"mtable"};
    bool has_columns = false;
    do {
      if (!grid.children.empty() && peek() == "\\end") break;
      Elements cells;
      do cells.push_back({"mtd", row()});
      while (accept("&"));
      has_columns |= cells.size() > 1;
      grid.children.push_back({"mtr", std::move(cells)});
    } while (accept_line_end());

    if (columns.empty()) {
      grid.attributes = {{"class", has_columns ? "aligned" : "gathered"}, {"displaystyle", "true"}};
      columns = has_columns ? "rl" : "c";
    }
    for (Element& line : grid.children) {
      for (std::size_t i = 0; i < line.children.size(); ++i) {
        Element& cell = line.children[i];
        cell.attributes["class"] = columns.substr(i % columns.size(), 1);
        // So that "&=" is spaced as a relation between two sides.
        if (columns == "rl" && i % 2 == 1) cell.children.insert(cell.children.begin(), {"mrow"});
      }
    }
    return grid;
  }

  bool accept_line_end() {
    if (!accept("\\\\")) return false;
    if (next_ < tokens_.size() && tokens_[next_] == "[") word("[", "]");
    return true;
  }

  TexTokens tokens_;
  std::size_t next_ = 0;
  std::string font_;
  int depth_ = 0;
  int open_fences_ = 0;
};

}  // namespace

Element parse_formula(TexTokens tokens, bool is_displayed) {
  Element formula = FormulaParser(std::move(tokens)).formula();
  space_operators(formula);
  if (is_displayed) formula.attributes["display"] = "block";
  return formula;
}

}  // namespace judge

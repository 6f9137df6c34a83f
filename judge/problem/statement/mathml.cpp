#include <unicode/unorm2.h>
#include <utf8.h>

#include <array>

#include "judge/problem/statement/formulas.h"
#include "judge/problem/statement/tex.h"

namespace judge {
namespace {

std::string without_stand_ins(const std::string& text) {
  return replace_all(replace_all(text, "〞", "\""), "〝", "`");
}

// "a" for Unicode's mathematical "𝚊", which nobody could copy into a program.
std::string plain_letter(const Match& letter) {
  UErrorCode status = U_ZERO_ERROR;
  std::array<UChar, 4> plain{};
  unorm2_getDecomposition(unorm2_getNFKCInstance(&status),
                          static_cast<UChar32>(utf8::utf8to32(letter[0])[0]), plain.data(),
                          plain.size(), &status);
  return utf8::utf16to8(std::u16string(plain.data()));
}

bool is_function(const Element& part) {
  return part.attribute("class") == "function" ||
         (is_listed(part.tag, "msub msup msubsup munder") && is_function(part.children.at(0)));
}

// A browser knows how to space an operator, but not a function, nor that "-" after "=" is a sign,
// and it keeps the spaces in an index.
void space_operators(Element& row, bool is_index) {
  const auto is_word = [](const Element& part) { return !is_listed(part.tag, "mo mspace"); };
  Elements& parts = row.children;
  for (Element& part : std::exchange(parts, {})) {
    space_operators(part,
                    is_index || (!parts.empty() && find_match(R"(\Am(?:su|under|over))", row.tag)));
    if (part.tag == "mo") {
      const bool is_sign = parts.empty() || (parts.back().tag == "mo" &&
                                             parts.back().attribute("form") != "postfix");
      if (is_index || is_function(part) ||
          is_listed(text_of(part), is_sign ? "| ‖ ∥ − + ± ∓" : "| ‖ ∥"))
        part.attributes["lspace"] = part.attributes["rspace"] = "0";
      part.attributes.try_emplace("form", "infix");
    }
    if (!parts.empty() && is_listed(row.tag, "math mrow mtd msqrt") &&
        ((is_function(parts.back()) && is_word(part)) ||
         (is_word(parts.back()) && is_function(part))))
      parts.push_back({"mspace", {}, {{"width", "0.17em"}, {"class", "beside-function"}}});
    parts.push_back(std::move(part));
  }
}

// Debian 12's pandoc lets every pair of brackets stretch.
void finish_token(Element& token, bool may_stretch) {
  std::string text = without_stand_ins(std::string(trimmed(text_of(token))));
  std::map<std::string, std::string>& attributes = token.attributes;
  if (token.tag == "mtext") {
    attributes["class"] = attributes["mathvariant"];
    attributes.erase("mathvariant");
    text = rewritten(text, {{R"([ℎ\x{1D400}-\x{1D7FF}])", plain_letter}});
    if (attributes["class"] == "monospace")
      text = replace_all(without_ligatures(text), " ", "\u00A0");
  }
  if (token.tag == "mi" && text == "−") token.tag = "mo";
  if (token.tag == "mi" && text >= "Α" && text <= "Ω") attributes["mathvariant"] = "normal";
  if (token.tag == "mo" && find_match(R"(\A[a-zA-Z]{2})", text)) attributes["class"] = "function";
  if (attributes.contains("stretchy") && !may_stretch) attributes["stretchy"] = "false";
  if (attributes.contains("minsize")) {
    const double size =
        std::stod(attributes["minsize"]) / (attributes["minsize"].ends_with('%') ? 100 : 1);
    attributes["minsize"] = attributes["maxsize"] = std::to_string(size) + "em";
    attributes.erase("stretchy");
  }
  token.children = {text_node(token.tag == "mo" && text == "*" ? "∗" : text)};
}

// Rows that only group are flattened, so that a line can end between their parts.
void finish_row(Element& row) {
  Elements& parts = row.children;
  // Later releases write a function as its name, and an invisible operator.
  if (parts.size() == 2 && text_of(parts[1]) == "\u2061") {
    row = {"mo", {text_node(text_of(parts[0]))}, {{"class", "function"}}};
    return;
  }
  for (Element& part : std::exchange(parts, {})) {
    if (const std::string primes = text_of(part.tag == "msub" ? part.children[0] : part);
        is_listed(primes, "′ ″ ‴") && !parts.empty()) {
      parts.back() =
          part.tag == "msub"
              ? Element{"msubsup", {parts.back(), part.children[1], labelled("mo", primes)}}
              : Element{"msup", {parts.back(), labelled("mo", primes)}};
    } else {
      append(parts, part.tag == "mrow" && part.attributes.empty() ? std::move(part.children)
                                                                  : Elements{std::move(part)});
    }
  }
  if (row.attribute("mathvariant") == "normal")
    visit_all(parts, [](Element& part) {
      if (part.tag == "mi") part.attributes["mathvariant"] = "normal";
    });
  row.attributes.erase("mathvariant");
  if (row.tag == "menclose")
    row.attributes["class"] = row.attribute("notation") == "box" ? "boxed" : "struck";
  if (is_listed(row.tag, "mstyle mpadded menclose")) row.tag = "mrow";
  if (row.tag == "mrow" && !parts.empty() &&
      (parts.front().attribute("stretchy") == "true" ||
       parts.back().attribute("stretchy") == "true"))
    row.attributes["class"] = "fenced";
}

// What stands above or below may be an accent, a line, or page/formula_macros.tex's colour.
void finish_decoration(Element& whole) {
  static const std::map<std::string, std::string> accents{
      {"\u0302", "ˆ"}, {"\u0303", "˜"}, {"\u0304", "¯"}, {"\u0307", "˙"},
      {"\u0308", "¨"}, {"\u030C", "ˇ"}, {"\u20D7", "→"}, {"→", "→"}};
  const std::string mark = text_of(whole.children.at(1));
  const bool is_accent = whole.children[1].attribute("accent") == "true";
  if (const auto colour = find_match(R"(\Ajudgecolour[ ](.*))", mark)) {
    whole = {"mrow", {whole.children[0]}, {{"class", is_colour((*colour)[1]) ? (*colour)[1] : ""}}};
  } else if (is_accent && is_listed(mark, "¯ ‾ _")) {
    whole = {
        "mrow", {whole.children[0]}, {{"class", whole.tag == "mover" ? "overline" : "underline"}}};
  } else if (is_accent && accents.contains(mark) && whole.tag == "mover") {
    whole = {"mover", {whole.children[0], labelled("mo", accents.at(mark))}, {{"accent", "true"}}};
  }
}

}  // namespace

std::string with_stand_ins(const std::string& formula) {
  // In text, `` is a quotation mark, and \" an accent.
  return rewritten(
      formula, {{R"(\\. | ``)", unchanged}, {"\"", replaced_by("〞")}, {"`", replaced_by("〝")}});
}

Element finished_mathml(Element math) {
  Elements& parts = math.children.at(0).children;
  const std::string plain =
      rewritten(without_stand_ins(text_of(parts.back())),
                {{R"(\A\s+ | (?<!\\)\s+\z)", replaced_by("")},
                 {R"(\\overset\{\\text\{judgecolour[ ]([^}]*)\})",
                  [](const Match& colour) { return "\\textcolor{" + colour[1]; }}});
  const bool may_stretch =
      find_match(R"(\\left | \\begin | binom | \\choose | \\brac)", plain).has_value();
  parts.pop_back();
  visit_all(parts, [&](Element& part) {
    if (is_listed(part.tag, "mi mn mo mtext")) finish_token(part, may_stretch);
    if (is_listed(part.tag, "mrow mstyle mpadded menclose msqrt mphantom mtd")) finish_row(part);
    if (is_listed(part.tag, "mover munder")) finish_decoration(part);
  });
  Element finished = formula(plain, math.attribute("display") == "block");
  finished.children = std::move(parts);
  finish_row(finished);
  space_operators(finished, false);
  return finished;
}

}  // namespace judge

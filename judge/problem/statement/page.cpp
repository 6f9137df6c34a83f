#include <fmt/format.h>
#include <openssl/evp.h>

#include <algorithm>

#include "judge/base/pattern.h"
#include "judge/base/text.h"
#include "judge/problem/statement/render.h"

namespace judge {
namespace {

// In an `img`, a browser runs none of an SVG's scripts, and loads nothing for it.
std::string data_address(const Picture& picture) {
  std::string base64(picture.bytes.size() / 3 * 4 + 5, '\0');
  base64.resize(EVP_EncodeBlock(reinterpret_cast<unsigned char*>(base64.data()),
                                reinterpret_cast<const unsigned char*>(picture.bytes.data()),
                                static_cast<int>(picture.bytes.size())));
  return fmt::format("data:{};base64,{}", picture.media_type, base64);
}

// Browsers end no line inside a formula, so a long one would run off a phone's screen. This cuts it
// into several, after its operators and its wide spaces, but never inside a number.
void let_formula_wrap(Element& math) {
  constexpr std::size_t longest_whole = 24;
  if (math.tag != "math" || text_of(math).size() <= longest_whole) return;
  const bool is_displayed = math.attributes.erase("display") > 0;
  if (is_displayed) math.attributes["displaystyle"] = "true";
  const Elements parts = std::exchange(math.children, {});
  Element pieces =
      is_displayed ? Element{"span", {math}, {{"class", "displayed"}}} : Element{"bdi", {math}};
  math.attributes.erase("alttext");
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Element& part = parts[i];
    pieces.children.back().children.push_back(part);
    if (i == 0 || i + 1 == parts.size()) continue;
    const bool is_in_number =
        parts[i - 1].tag == "mn" && parts[i + 1].tag == "mn" && text_of(parts[i + 1]).size() == 3;
    const bool is_gap = part.tag == "mspace" ||
                        (part.attribute("form") == "infix" && part.attribute("rspace").empty());
    if (is_gap && !is_in_number) append(pieces.children, {{"wbr"}, math});
  }
  math = std::move(pieces);
}

// A browser may end a line on either side of a formula, even next to a bracket or a comma.
std::string unbroken(const Match& match) {
  return match[1].empty() && match[2].empty() ? match[0]
                                              : "<span class=\"unbroken\">" + match[0] + "</span>";
}

}  // namespace

Element article_of(const Statement& statement,
                   const std::function<std::string(const Picture&)>& address_of) {
  Element limits{"dl"};
  for (const auto& [key, value] : statement.limits)
    limits.children.push_back(
        {"div", {labelled("dt", statement.words.at(key)), labelled("dd", value)}});
  Element article{"article",
                  {{"header", {{"h1", statement.formatted_title}, std::move(limits)}}},
                  {{"lang", statement.language},
                   {"dir", is_right_to_left(statement.language) ? "rtl" : "ltr"}}};
  append(article.children, statement.blocks);
  visit_all(article.children, [&](Element& element) {
    if (element.tag != "img") return;
    std::string& source = element.attributes["src"];
    source = address_of(*std::ranges::find(statement.pictures, source, &Picture::name));
  });
  return article;
}

std::string_view statement_style() {
  return
#include "statement.css.inc"
      ;
}

std::string html_article(const Statement& statement) {
  Element article = article_of(statement, data_address);
  visit_all(article.children, let_formula_wrap);
  std::string markup = markup_of(article);
  if (!is_right_to_left(statement.language))
    markup = replace_all(replace_all(markup, "<bdi>", ""), "</bdi>", "");
  return rewritten(
      markup,
      {{R"((\(?) <math (?![^>]*display=) .*? </math> ([).,;:?!]*))", unbroken},
       {"<pre", replaced_by("<pre tabindex=\"0\"")}});  // For the keyboard: see page/statement.css.
}

std::string html_page(const Statement& statement) {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="{}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="color-scheme" content="light dark">
<meta name="viewport" content="width=device-width, initial-scale=1">
{}
<style>
{}</style>
</head>
<body>
{}
</body>
</html>
)",
                     statement.language, markup_of(labelled("title", statement.title)),
                     statement_style(), html_article(statement));
}

}  // namespace judge

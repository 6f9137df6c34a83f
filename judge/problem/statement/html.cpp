#include <fmt/format.h>
#include <openssl/evp.h>

#include "embedded/statement_files.h"
#include "judge/problem/statement/article.h"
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

// A browser may end a line on either side of a formula, even next to a bracket or a comma.
void join_punctuation_to_formulas(Element& parent) {
  Elements& parts = parent.children;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (parts[i].tag != "math") join_punctuation_to_formulas(parts[i]);
    if (parts[i].tag != "math" || parts[i].attribute("display") == "block") continue;
    Element whole{"span", {std::move(parts[i])}, {{"class", "unbroken"}}};
    if (i > 0 && parts[i - 1].text.ends_with('(')) {
      parts[i - 1].text.pop_back();
      whole.children.insert(whole.children.begin(), text_node("("));
    }
    if (i + 1 < parts.size()) {
      std::string& after = parts[i + 1].text;
      const std::string signs = after.substr(0, after.find_first_not_of(").,;:?!"));
      after.erase(0, signs.size());
      if (!signs.empty()) whole.children.push_back(text_node(signs));
    }
    parts[i] = std::move(whole.children.size() > 1 ? whole : whole.children.front());
  }
}

}  // namespace

std::string html_page(const Statement& statement) {
  Element article = article_of(statement, data_address);
  join_punctuation_to_formulas(article);
  return fmt::format(R"(<!DOCTYPE html>
<html lang="{}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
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
                     statement_style, markup_of(article));
}

}  // namespace judge

#include "judge/problem/statement/article.h"

#include <algorithm>

namespace judge {

void change_sources(Element& element,
                    const std::function<std::string(const std::string&)>& change) {
  if (element.tag == "img") element.attributes["src"] = change(element.attribute("src"));
  for (Element& child : element.children) change_sources(child, change);
}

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
  change_sources(article, [&](const std::string& name) {
    return address_of(*std::ranges::find(statement.pictures, name, &Picture::name));
  });
  return article;
}

}  // namespace judge

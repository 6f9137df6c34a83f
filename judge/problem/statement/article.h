#pragma once

#include <functional>

#include "judge/problem/statement/statement.h"

namespace judge {

// The whole statement as one `article`, with a `header` of its title and limits. Pages show this,
// and PDFs are typeset from it.
Element article_of(const Statement& statement,
                   const std::function<std::string(const Picture&)>& address_of);

// Replaces each "src" below the element with `change(src)`.
void change_sources(Element& element, const std::function<std::string(const std::string&)>& change);

}  // namespace judge

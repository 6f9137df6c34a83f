#pragma once

#include "judge/model/contest.h"
#include "judge/problem/statement/statement.h"

// A statement in each form that contestants get, with the limits and the samples.
namespace judge {

// The whole of it as one `article`, with a `header` of its title and limits. Pages show this, and
// PDFs are typeset from it.
Element article_of(const Statement& statement,
                   const std::function<std::string(const Picture&)>& address_of);

enum class Paper { a4, letter };

// For a page of another's, which should keep the two apart in a shadow root.
std::string html_article(const Statement& statement);
std::string_view statement_style();

// It has no script, and needs no other file.
std::string html_page(const Statement& statement);
std::string pdf_document(const Statement& statement, Paper paper, Engine& engine);

struct Booklet {
  Contest contest;  // Without a title, it is "Problems".
  std::string language;
  std::vector<const Statement*> statements{};  // One for each of its problems.
};

// A cover with a table of the problems, the rules of a contest that is described, and then each
// problem under its letter.
std::string pdf_booklet(const Booklet& booklet, Paper paper, Engine& engine);

}  // namespace judge

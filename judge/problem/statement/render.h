#pragma once

#include <optional>

#include "judge/problem/statement/statement.h"

// A statement in each form that contestants or other systems get.
namespace judge {

struct Engine;

enum class Paper { a4, letter };

// These have the limits and the samples. The page has no script, and needs no other file.
std::string html_page(const Statement& statement);
std::string pdf_document(const Statement& statement, Paper paper, Engine& engine);

struct Booklet {
  std::string title;  // If empty, "Problems".
  std::string language;
  std::vector<const Statement*> statements{};
};

// A cover with a table of the problems, and then each under its letter.
std::string pdf_booklet(const Booklet& booklet, Paper paper, Engine& engine);

// If no PDF can be made here, what to install. Asking for one is then a ToolError that says so.
std::optional<std::string> missing_typesetter();

// For another system, which adds the limits and the samples itself.
struct StatementBody {
  Elements blocks;
  // By name. If there is a typesetter, it has turned SVG and GIF pictures into PNG.
  std::map<std::string, std::string> pictures;
};

StatementBody body_of(const Statement& statement, Engine& engine);

}  // namespace judge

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

// By their names in one folder. They have the pictures, but neither limits nor samples, which the
// other system adds. If there is a typesetter, it turns SVG and GIF pictures into PNG.
using StatementFiles = std::map<std::string, std::string>;

// problem.LANGUAGE.md, and problem.LANGUAGE.tex.
StatementFiles kattis_markdown(const Statement& statement, Engine& engine);
StatementFiles kattis_latex(const Statement& statement, Engine& engine);

// name.tex, legend.tex, and those that it has of input, output, interaction, scoring and notes.tex.
StatementFiles polygon_sections(const Statement& statement, Engine& engine);

}  // namespace judge

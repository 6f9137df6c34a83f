#include <fmt/format.h>

#include <algorithm>

#include "judge/base/hash.h"
#include "judge/base/text.h"
#include "judge/problem/statement/article.h"
#include "judge/problem/statement/latex.h"
#include "judge/problem/statement/markdown_writer.h"
#include "judge/problem/statement/render.h"
#include "judge/problem/statement/tex_symbols.h"
#include "judge/problem/statement/typst.h"

namespace judge {
namespace {

std::string as_png(const Picture& picture, Engine& engine) {
  const std::string layout = fmt::format(
      "#set page(width: auto, height: auto, margin: 0pt)\n#image(\"{}\")", picture.name);
  return run_typst({{"main.typ", layout}, {picture.name, picture.bytes}},
                   {"--format=png", "--ppi=192"}, engine);
}

// The blocks without the samples, and without a heading that had only those. Adds the pictures.
Elements exported_blocks(const Statement& statement, StatementFiles& files, Engine& engine) {
  Element body{"body"};
  Elements& blocks = body.children;
  const auto drop_empty_heading = [&](const std::string& next_tag) {
    if (!blocks.empty() && blocks.back().is_heading() && blocks.back().tag >= next_tag)
      blocks.pop_back();
  };
  for (const Element& block : statement.blocks) {
    if (block.is_heading() || block.attribute("class") == "footnote")
      drop_empty_heading(block.is_heading() ? block.tag : "");
    if (block.attribute("class") != "sample") blocks.push_back(block);
  }
  drop_empty_heading("");

  std::map<std::string, std::string> names;
  for (const Picture& picture : statement.pictures) {
    const bool is_taken = picture.is_png_or_jpeg() || missing_typesetter();
    const std::string name =
        is_taken ? picture.name : "picture-" + sha256(picture.bytes).substr(0, 12) + ".png";
    files[name] = is_taken ? picture.bytes : as_png(picture, engine);
    names[picture.name] = name;
  }
  change_sources(body, [&](const std::string& name) { return names.at(name); });
  return std::move(blocks);
}

}  // namespace

StatementFiles kattis_markdown(const Statement& statement, Engine& engine) {
  StatementFiles files;
  const Elements blocks = exported_blocks(statement, files, engine);
  files[fmt::format("problem.{}.md", statement.language)] = markdown_of(blocks);
  return files;
}

StatementFiles kattis_latex(const Statement& statement, Engine& engine) {
  StatementFiles files;
  const Elements blocks = exported_blocks(statement, files, engine);
  files[fmt::format("problem.{}.tex", statement.language)] =
      fmt::format("\\problemname{{{}}}\n%% plainproblemname: {}\n\n{}",
                  latex_of_inlines(statement.formatted_title), printable(statement.title),
                  latex_of(blocks, LatexDialect::kattis));
  return files;
}

StatementFiles polygon_sections(const Statement& statement, Engine& engine) {
  StatementFiles files{{"name.tex", as_latex_text(statement.title) + "\n"}};
  std::map<std::string, Elements> sections{{"legend", {}}};
  std::string current = "legend";
  for (Element& block : exported_blocks(statement, files, engine)) {
    std::string section = block.tag == "h2" ? section_named(text_of(block), statement.words) : "";
    if (section == "example" || block.attribute("class") == "footnote") section = "notes";
    if (!section.empty()) current = section;
    // Polygon prints its own heading for each.
    const bool is_first_heading =
        block.is_heading() && !section.empty() && !sections.contains(current);
    Elements& blocks = sections[current];
    if (!is_first_heading) blocks.push_back(std::move(block));
  }
  for (const auto& [name, blocks] : sections)
    files[name + ".tex"] = latex_of(blocks, LatexDialect::polygon);
  return files;
}

}  // namespace judge

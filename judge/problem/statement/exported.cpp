#include <fmt/format.h>

#include <algorithm>

#include "judge/base/hash.h"
#include "judge/base/text.h"
#include "judge/problem/statement/article.h"
#include "judge/problem/statement/render.h"
#include "judge/problem/statement/typst.h"

namespace judge {
namespace {

std::string as_png(const Picture& picture, Engine& engine) {
  const std::string layout = fmt::format(
      "#set page(width: auto, height: auto, margin: 0pt)\n#image(\"{}\")", picture.name);
  return run_typst({{"main.typ", layout}, {picture.name, picture.bytes}},
                   {"--format=png", "--ppi=192"}, engine);
}

}  // namespace

// A heading that had only samples goes with them.
StatementBody body_of(const Statement& statement, Engine& engine) {
  std::map<std::string, std::string> files;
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
  return {std::move(blocks), std::move(files)};
}

}  // namespace judge

#pragma once

#include "judge/base/text.h"
#include "judge/problem/statement/exported.h"
#include "judge/problem/statement/render.h"
#include "judge/run/engine/engine.h"
#include "judge/tests/support/support.h"

namespace judge {

// The validator reads n from 1 to 300000, and k from 1 to n. The group "small" has n ≤ 200.
class Statements : public testing::Test {
 protected:
  Statements() {
    problem_.origin.workspace = {scratch_.path() / "p"};
    problem_.statement.sample_folder = problem_.origin.workspace->folder / "sample";
    problem_.scoring.groups = {{.name = "small", .points = 30, .when = {{"n", {.high = 200}}}}};
    for (const Number n : {5, 900}) {
      suite_.tests.push_back({.label = {"sample/" + format_number(n)},
                              .input = DataFile::holding(format_number(n) + " <1>\n"),
                              .answer = DataFile::holding("yes\n"),
                              .stats = {{"n", {{n, n}, {1, 300'000}}}, {"k", {{1, 1}, {1, n}}}}});
    }
  }

  void add_file(const std::string& name, const std::string& content) const {
    write_file(problem_.origin.workspace->folder / name, content);
  }

  void show_samples() {
    for (TestCase& test : suite_.tests) test.label.is_sample = true;
  }

  Statement read(const std::string& text, const std::string& language = "en") {
    add_file(file_, text);
    return read_statement(problem_, suite_, {language, problem_.origin.workspace->folder / file_},
                          engine_);
  }

  std::string html(const std::string& text) {
    std::string markup;
    for (const Element& block : read(text).blocks) markup += markup_of(block);
    return markup;
  }

  std::string as_markdown(const std::string& text) {
    return markdown_of(read(text).blocks, engine_);
  }
  std::string latex(const std::string& text) { return latex_of(read(text).blocks, {}, engine_); }
  std::string warnings(const std::string& text) { return join(read(text).warnings, "\n"); }

  std::string error(const std::string& text) {
    return error_from([&] { read(text); });
  }

  // A word or two for each block.
  std::vector<std::string> outline(const std::string& text) {
    std::vector<std::string> texts;
    for (const Element& block : read(text).blocks)
      texts.push_back(text_of(block.tag == "table" ? block.children[0] : block));
    return texts;
  }

  TempDir scratch_;
  Problem problem_;
  Suite suite_;
  std::string file_ = "statement.md";
  Progress progress_;
  Engine engine_{
      {.languages = {}, .levels = all_sandbox_levels(), .cache_folder = scratch_.path() / "cache"},
      progress_};
};

}  // namespace judge

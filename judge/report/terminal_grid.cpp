#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "judge/base/text.h"
#include "judge/report/scoreboard.h"
#include "judge/report/terminal.h"
#include "judge/report/wording.h"

namespace judge {
namespace {

constexpr std::size_t tests_per_block = 10;

struct GridMark {
  char letter;
  Tone tone;
  std::string_view meaning;
};

GridMark mark_of(Verdict verdict) {
  char letter = code_of(verdict).front();
  if (verdict == Verdict::accepted) letter = '.';
  if (verdict == Verdict::skipped) letter = '-';
  return {letter, tone_of(verdict), describe(verdict)};
}

GridMark mark_of(const Result& result, std::size_t index) {
  if (index >= result.tests.size()) return mark_of(Verdict::skipped);
  const TestResult& test = result.tests[index];
  if (is_partly_right(test)) return {'p', Tone::warning, "partly right"};
  if (test.is_close && test.verdict == Verdict::accepted) {
    return {'~', Tone::warning, "just within the time limit"};
  }
  if (test.is_close && test.verdict == Verdict::time_limit) {
    return {'t', Tone::bad, "just over the time limit"};
  }
  return mark_of(test.verdict);
}

// One problem's grid. Tests stand in numbered blocks, and blocks that do not fit beside the names
// go into a further panel below.
class Grid {
 public:
  Grid(Terminal& terminal, const Scoreboard& board) : terminal_(terminal), board_(board) {
    constexpr std::size_t narrowest = 30;
    const std::size_t width = std::max(narrowest, static_cast<std::size_t>(terminal.width));
    for (const Standing& standing : board.standings) {
      name_width_ = std::max(name_width_, display_width(printable(name_of(*standing.result))));
    }
    name_width_ = std::min(name_width_, width / 2);
    tests_per_panel_ = (width - name_width_ - 1) / (tests_per_block + 1) * tests_per_block;
  }

  void write() {
    const std::size_t count = board_.labels->size();
    for (std::size_t first = 0; first < count; first += tests_per_panel_) {
      const std::size_t end = std::min(count, first + tests_per_panel_);
      write_ruler(first, end);
      for (const Standing& standing : board_.standings) write_row(*standing.result, first, end);
      terminal_.out << '\n';
    }
    write_legend();
    write_failed_tests();
  }

 private:
  std::string_view name_of(const Result& result) const {
    return std::string_view(result.submission).substr(board_.shared_folder.size());
  }

  std::string name_column(std::string_view name) const {
    const std::string fitted = shortened_to(name, name_width_);
    return fitted + std::string(name_width_ + 1 - display_width(fitted), ' ');
  }

  void write_ruler(std::size_t first, std::size_t end) {
    std::string ruler = name_column(board_.problem);
    for (std::size_t i = first; i < end; i += tests_per_block) {
      ruler += fmt::format(" {:<{}}", i + 1, tests_per_block);
    }
    ruler.erase(ruler.find_last_not_of(' ') + 1);
    terminal_.out << paint(terminal_, Tone::dim, ruler) << '\n';
  }

  void write_row(const Result& result, std::size_t first, std::size_t end) {
    terminal_.out << name_column(name_of(result));
    const bool has_runs = was_run(result);
    Cell run;  // Neighbours of one tone share an escape code.
    for (std::size_t i = first; i < end; ++i) {
      const GridMark mark = has_runs ? mark_of(result, i) : mark_of(result.verdict);
      used_marks_.try_emplace(mark.letter, mark);
      if (mark.tone != run.tone) {
        terminal_.out << paint(terminal_, run.tone, run.text);
        run = {"", mark.tone};
      }
      if (i % tests_per_block == 0) run.text += ' ';
      run.text += mark.letter;
    }
    terminal_.out << paint(terminal_, run.tone, run.text) << '\n';
  }

  void write_legend() {
    std::vector<Row> rows;
    rows.reserve(used_marks_.size());
    for (const auto& [letter, mark] : used_marks_) {
      rows.push_back({{std::string(1, letter), mark.tone}, {std::string(mark.meaning), Tone::dim}});
    }
    write_side_by_side(terminal_, {{"", Align::left, 3}, {"", Align::left, 1}}, rows, 0);
  }

  void write_failed_tests() {
    std::vector<Row> rows;
    for (std::size_t i = 0; i < board_.labels->size(); ++i) {
      const std::size_t failures = count_failures(i);
      if (failures == 0) continue;
      rows.push_back({{std::to_string(i + 1), Tone::dim},
                      {board_.labels->at(i).name},
                      {fmt::format("×{}", failures), Tone::dim}});
    }
    if (rows.empty()) return;
    terminal_.out << '\n'
                  << paint(terminal_, Tone::dim, "tests that caught something, and how often")
                  << '\n';
    const std::vector<Column> columns{
        {"", Align::right, 3}, {"", Align::left, 1}, {"", Align::left, 1}};
    write_side_by_side(terminal_, columns, rows, 2);
  }

  std::size_t count_failures(std::size_t index) const {
    std::size_t failures = 0;
    for (const Standing& standing : board_.standings) {
      const std::vector<TestResult>& tests = standing.result->tests;
      if (index < tests.size() && is_failure(tests[index].verdict)) ++failures;
    }
    return failures;
  }

  Terminal& terminal_;
  const Scoreboard& board_;
  std::size_t name_width_ = display_width(printable(board_.problem));
  std::size_t tests_per_panel_ = 0;
  std::map<char, GridMark> used_marks_;
};

}  // namespace

void write_grid(Terminal& terminal, const std::vector<Result>& results) {
  const char* separator = "";
  for (const Scoreboard& board : scoreboards_of(results)) {
    if (board.labels->empty()) continue;
    terminal.out << std::exchange(separator, "\n");
    Grid(terminal, board).write();
  }
}

}  // namespace judge

#include "judge/report/changes.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/text.h"
#include "judge/report/table.h"
#include "judge/report/wording.h"
#include "judge/scoring/result_json.h"

namespace judge {
namespace {

using nlohmann::ordered_json;

std::string mark_text(const Mark& mark) {
  const std::string score = mark.score ? points_text(*mark.score, mark.max_score) : "no score";
  return fmt::format("{} {}", code_of(mark.verdict), score);
}

const std::string& name_of(const Mark& mark) {
  return mark.student.empty() ? mark.submission : mark.student;
}

ordered_json names_to_json(const Mark& mark) {
  ordered_json json{{"problem", mark.problem}, {"submission", mark.submission}};
  if (!mark.student.empty()) json["student"] = mark.student;
  return json;
}

std::string test_mark_text(const std::optional<TestMark>& test) {
  if (!test) return "absent";
  const std::string code(code_of(test->verdict));
  const bool has_own_worth = test->verdict == Verdict::accepted && test->worth != 1;
  return has_own_worth ? fmt::format("{} ({:g})", code, test->worth) : code;
}

std::string cause_of_move(const MovedScore& move) {
  for (const Verdict unrun : {Verdict::judge_error, Verdict::compile_error}) {
    if (move.before->verdict == unrun) return fmt::format("was a {}", describe(unrun));
    if (move.after->verdict == unrun) return std::string(describe(unrun));
  }
  if (move.tests.empty()) return "no test's verdict changed, so the points or groups did";
  const TestChange& first = move.tests.front();
  std::string text = fmt::format("{}: {} → {}", first.name, test_mark_text(first.before),
                                 test_mark_text(first.after));
  if (move.tests.size() > 1) text += fmt::format(", and {} more", move.tests.size() - 1);
  if (move.before->is_subset || move.after->is_subset) text += " (only some tests were run)";
  return text;
}

Tone tone_of_move(const MovedScore& move) {
  if (!move.before->score || !move.after->score) return Tone::warning;
  return move.after->score > move.before->score ? Tone::good : Tone::bad;
}

ordered_json mark_to_json(const Mark& mark) {
  return {{"verdict", code_of(mark.verdict)},
          {"score", score_to_json(mark.score)},
          {"max_score", score_to_json(mark.max_score)}};
}

ordered_json test_mark_to_json(const std::optional<TestMark>& test) {
  if (!test) return nullptr;
  ordered_json json{{"verdict", code_of(test->verdict)}};
  if (test->worth != 1) json["worth"] = score_to_json(test->worth);
  return json;
}

ordered_json move_to_json(const MovedScore& move) {
  ordered_json tests = ordered_json::array();
  for (const TestChange& test : move.tests) {
    tests.push_back({{"name", test.name},
                     {"old", test_mark_to_json(test.before)},
                     {"new", test_mark_to_json(test.after)}});
  }
  ordered_json json = names_to_json(*move.after);
  json.update({{"old", mark_to_json(*move.before)},
               {"new", mark_to_json(*move.after)},
               {"tests", std::move(tests)}});
  return json;
}

ordered_json lone_marks_to_json(const std::vector<const Mark*>& marks, const char* side) {
  ordered_json list = ordered_json::array();
  for (const Mark* mark : marks)
    list.emplace_back(names_to_json(*mark))[side] = mark_to_json(*mark);
  return list;
}

}  // namespace

void write_changes(Terminal& terminal, const Changes& changes) {
  if (changes.is_empty()) {
    terminal.out << fmt::format("No score moved among {}.\n",
                                count_of(changes.unchanged, "submission"));
    return;
  }
  Table table({{"problem"}, {"submission"}, {"old"}, {"new"}, {"because"}});
  for (const MovedScore& move : changes.moved) {
    table.add_row({{move.after->problem},
                   {name_of(*move.after)},
                   {mark_text(*move.before)},
                   {mark_text(*move.after), tone_of_move(move)},
                   {cause_of_move(move)}});
  }
  for (const Mark* mark : changes.added) {
    table.add_row({{mark->problem}, {name_of(*mark)}, {"-"}, {mark_text(*mark)}, {"added"}});
  }
  for (const Mark* mark : changes.removed) {
    table.add_row({{mark->problem}, {name_of(*mark)}, {mark_text(*mark)}, {"-"}, {"removed"}});
  }
  table.write(terminal);
  terminal.out << fmt::format("\n{} moved, {} added, {} removed, {} unchanged\n",
                              changes.moved.size(), changes.added.size(), changes.removed.size(),
                              changes.unchanged);
  if (changes.moved.empty() && changes.unchanged == 0) {
    terminal.out << "No name is in both. Name the submissions by the same path in each scoring.\n";
  }
}

ordered_json changes_to_json(const Changes& changes) {
  ordered_json json;
  json["moved"] = ordered_json::array();
  for (const MovedScore& move : changes.moved) json["moved"].push_back(move_to_json(move));
  json["added"] = lone_marks_to_json(changes.added, "new");
  json["removed"] = lone_marks_to_json(changes.removed, "old");
  json["unchanged"] = changes.unchanged;
  return json;
}

}  // namespace judge

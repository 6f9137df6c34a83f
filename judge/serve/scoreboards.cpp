#include "judge/serve/scoreboards.h"

#include <fmt/format.h>

#include "judge/base/text.h"
#include "judge/report/wording.h"
#include "judge/scoring/result_json.h"
#include "judge/serve/page_parts.h"

namespace judge {
namespace {

using Board = Scoreboards::Board;

Board board_of(const RoundState& state, bool is_for_organiser, Instant time) {
  const Schedule schedule = state.schedule();
  Board board{state.contest.ranking == Ranking::icpc,
              !is_for_organiser && schedule.is_frozen(time)};
  board.rows = is_for_organiser ? state.ranking() : state.public_ranking();
  for (std::size_t i = 0; i < state.problems.size(); ++i) {
    const ServedProblem& served = *state.problems[i];
    if (is_for_organiser || schedule.has_started(time))
      board.columns.push_back({state.contest.problems[i].letter, served.problem.id, served.title,
                               path_of_problem(state, i), served.suite.scoring.points});
  }
  for (ContestStanding& row : board.rows) {
    row.cells.resize(board.columns.size());
    board.names.push_back(state.people[row.person].label);
  }
  return board;
}

std::string cells_html(const Board& board, std::size_t place) {
  const ContestStanding& row = board.rows[place];
  PageData cells = PageData::array();
  double most = 0;
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    cells.push_back(cell_data(row.cells[i], board.is_icpc, board.columns[i].max_score));
    most += board.columns[i].max_score;
  }
  return filled_template("site/cells.html",
                         {{"person", row.person},
                          {"name", board.names[place]},
                          {"total", rounded_score(row.total, most)},
                          {"penalty", board.is_icpc ? PageData(row.penalty) : PageData()},
                          {"cells", std::move(cells)}});
}

PageData row_json(const Board& board, std::size_t place) {
  const ContestStanding& row = board.rows[place];
  PageData json{
      {"rank", row.rank}, {"name", board.names[place]}, {"total", score_to_json(row.total)}};
  if (board.is_icpc) json["penalty"] = row.penalty;
  PageData& cells = json["problems"] = PageData::array();
  for (const ContestStanding::Cell& cell : row.cells) {
    cells.push_back(
        {{"score", score_to_json(cell.score)},
         {"tries", cell.tries},
         {"pending", cell.pending},
         {"solved_minute", cell.solved_minute ? PageData(*cell.solved_minute) : nullptr}});
  }
  return json;
}

}  // namespace

void Scoreboards::bring_up_to_date(Kept& kept, const Round& round, bool is_for_organiser) {
  round.read([&](const RoundState& state) {
    const Instant time = now();
    const std::pair version(state.last_change_of_board(), state.schedule().stage(time));
    if (version == kept.version) return;
    if (state.last_change_for_all > kept.version.first) kept.cells.clear();
    kept.html = kept.json = nullptr;
    kept.board.reset();
    if (is_for_organiser || !state.settings.is_hidden)
      kept.board = board_of(state, is_for_organiser, time);
    kept.version = version;
  });
}

Scoreboards::Text Scoreboards::html(const Round& round, bool is_for_organiser) {
  Kept& kept = kept_.at(is_for_organiser ? 1 : 0);
  const std::lock_guard lock(kept.mutex);
  bring_up_to_date(kept, round, is_for_organiser);
  if (!kept.board || kept.html) return kept.html;
  const Board& board = *kept.board;
  PageData data{{"is_icpc", board.is_icpc}, {"is_frozen", board.is_frozen}};
  for (const Board::Column& column : board.columns)
    data["columns"].push_back(
        {{"letter", column.letter}, {"title", column.title}, {"path", column.path}});
  std::string rows;
  for (std::size_t i = 0; i < board.rows.size(); ++i) {
    const ContestStanding& row = board.rows[i];
    auto& [cells, html] = kept.cells[row.person];
    if (html.empty() || cells != row.cells) {
      cells = row.cells;
      html = cells_html(board, i);
    }
    std::string& rank = kept.ranks[row.rank];
    if (rank.empty()) rank = filled_template("site/rank.html", {{"rank", row.rank}});
    rows.append(rank).append(html);
  }
  data["rows"] = std::move(rows);
  return kept.html = std::make_shared<const std::string>(filled_template("site/board.html", data));
}

Scoreboards::Text Scoreboards::json(const Round& round, bool is_for_organiser) {
  Kept& kept = kept_.at(is_for_organiser ? 1 : 0);
  const std::lock_guard lock(kept.mutex);
  bring_up_to_date(kept, round, is_for_organiser);
  if (!kept.board || kept.json) return kept.json;
  const Board& board = *kept.board;
  PageData data{
      {"frozen", board.is_frozen}, {"problems", PageData::array()}, {"rows", PageData::array()}};
  for (const Board::Column& column : board.columns) data["problems"].push_back(column.id);
  for (std::size_t i = 0; i < board.rows.size(); ++i) data["rows"].push_back(row_json(board, i));
  return kept.json = std::make_shared<const std::string>(json_response(data).body);
}

}  // namespace judge

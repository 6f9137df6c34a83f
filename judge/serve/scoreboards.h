#pragma once

#include <array>

#include "judge/serve/round.h"

namespace judge {

// The public scoreboard and the organiser's, each made once for all who ask. Any thread may call
// it.
class Scoreboards {
 public:
  using Text = std::shared_ptr<const std::string>;

  // Null for the public one while it is hidden. Before the start, that has no problems.
  Text html(const Round& round, bool is_for_organiser);
  Text json(const Round& round, bool is_for_organiser);

  struct Board {
    struct Column {
      std::string letter, id, title, path;
      double max_score;
    };

    bool is_icpc = false;
    bool is_frozen = false;
    std::vector<Column> columns{};
    std::vector<ContestStanding> rows{};
    std::vector<std::string> names{};  // Of the rows.
  };

 private:
  struct Kept {
    std::mutex mutex;
    std::pair<std::uint64_t, int> version;
    std::optional<Board> board;
    Text html;
    Text json;
    // A verdict changes one row, and most of the work is in a row's cells. By person.
    std::map<std::size_t, std::pair<std::vector<ContestStanding::Cell>, std::string>> cells;
    std::map<std::size_t, std::string> ranks;
  };

  static void bring_up_to_date(Kept& kept, const Round& round, bool is_for_organiser);

  std::array<Kept, 2> kept_;
};

}  // namespace judge

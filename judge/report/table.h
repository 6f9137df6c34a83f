#pragma once

#include <string>
#include <vector>

#include "judge/report/style.h"

namespace judge {

enum class Align { left, right };

struct Column {
  std::string heading{};
  Align align = Align::left;
  std::size_t gap = 2;  // Spaces between it and the column before.
};

struct Cell {
  std::string text{};  // Any bytes.
  Tone tone = Tone::plain;
};

using Row = std::vector<Cell>;

// Aligned columns of printable text. The headings are shown if any column has one, and a column
// with nothing in it takes no room.
class Table {
 public:
  explicit Table(std::vector<Column> columns);

  // A row may end early.
  void add_row(Row row);

  std::size_t width() const;
  void write(Terminal& terminal, std::size_t indent = 0) const;

 private:
  std::vector<Column> columns_;
  std::vector<std::size_t> widths_;
  std::vector<Row> rows_;
};

// Writes short rows down the screen and then across, as `ls` does, in as few lines as fit.
void write_side_by_side(Terminal& terminal, const std::vector<Column>& columns,
                        const std::vector<Row>& rows, std::size_t indent);

}  // namespace judge

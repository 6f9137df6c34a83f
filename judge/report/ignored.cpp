#include "judge/report/ignored.h"

#include <nlohmann/json.hpp>
#include <span>

#include "judge/report/table.h"

namespace judge {

Terminal write_ignored(Terminal terminal, const std::vector<IgnoredFile>& ignored) {
  if (ignored.empty()) return terminal;
  const auto max_rows = static_cast<std::size_t>(terminal.height / 5);
  const bool is_folded = terminal.height > 0 && ignored.size() > max_rows;
  const std::size_t listed = is_folded ? max_rows - 1 : ignored.size();
  Table table({{}, {}});
  for (const IgnoredFile& file : std::span(ignored).first(listed))
    table.add_row({{file.path}, {file.reason, Tone::dim}});
  terminal.out << "Ignored:\n";
  table.write(terminal, 2);
  if (is_folded) terminal.out << "  … and " << ignored.size() - listed << " more (see --unfold)\n";
  terminal.out << '\n';
  if (terminal.height == 0) return terminal;
  const std::size_t rows_each = 1 + (table.width() + 1) / static_cast<std::size_t>(terminal.width);
  const auto rows = static_cast<int>(listed * rows_each) + (is_folded ? 3 : 2);
  terminal.height = std::max(terminal.height - rows, 1);
  return terminal;
}

nlohmann::ordered_json ignored_json(const std::vector<IgnoredFile>& ignored) {
  nlohmann::ordered_json fields;
  fields["passed_over"] = nlohmann::ordered_json::array();
  for (const IgnoredFile& file : ignored)
    fields["passed_over"].push_back({{"path", file.path}, {"reason", file.reason}});
  return fields;
}

}  // namespace judge

#include "judge/problem/statement/repairs.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "judge/base/text.h"

namespace judge {
namespace {

// A bar in code, or after a backslash, ends no cell.
std::size_t cells_in(std::string_view row) {
  std::size_t cells = 1;
  bool is_code = false;
  for (std::size_t i = 0; i + 1 < row.size(); i += row[i] == '\\' ? 2 : 1) {
    if (row[i] == '`') is_code = !is_code;
    if (row[i] == '|' && i > 0 && !is_code) ++cells;
  }
  return cells;
}

bool is_table_rule(std::string_view row, std::string_view above) {
  return row.find_first_not_of("|-: ") == std::string::npos && row.find('-') != std::string::npos &&
         row.find('|') != std::string::npos && above.find('|') != std::string::npos &&
         cells_in(row) == cells_in(above);
}

struct WrittenTag {
  std::string name;  // In lower case. Empty if the "<" starts no whole tag.
  std::string_view attributes{};
  bool is_end = false;
  std::size_t length = 1;
};

// `text` starts with "<".
WrittenTag tag_at(std::string_view text) {
  const std::size_t start = text.starts_with("</") ? 2 : 1;
  const auto is_in_name = [](char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0; };
  const std::size_t end =
      std::find_if_not(text.begin() + start, text.end(), is_in_name) - text.begin();
  if (end == start || std::isdigit(text[start]) != 0 ||
      text.substr(end, 1).find_first_of(" \t\n/>") != 0)
    return {};
  std::size_t at = end;
  for (; at < text.size() && text[at] != '<' && text[at] != '>'; ++at) {
    if ((text[at] == '"' || text[at] == '\'') && text[at - 1] == '=')
      at = std::min(text.find(text[at], at + 1), text.size() - 1);
  }
  if (at == text.size() || text[at] == '<') return {.name = "", .length = at};
  return {lower_case(text.substr(start, end - start)), trimmed(text.substr(end, at - end)),
          start == 2, at + 1};
}

bool has_bare_words(const WrittenTag& tag) {
  return !tag.attributes.empty() && tag.attributes != "/" &&
         tag.attributes.find('=') == std::string::npos;
}

bool may_lack_its_end(const WrittenTag& tag) {
  static const std::vector<std::string> names = words_of(
      "html head body div center p br hr img link meta embed ul ol li dt dd table colgroup col "
      "thead tbody tfoot tr th td");
  return tag.attributes.ends_with('/') || std::ranges::count(names, tag.name) > 0;
}

}  // namespace

std::string with_tables_mended(std::string_view markdown, StatementFaults& faults) {
  std::string mended;
  std::string_view above;
  std::size_t columns = 0;  // Of the table that this line is in.
  bool is_fenced = false;
  for (const std::string_view line : lines_of(markdown)) {
    const std::string_view row = trimmed(line);
    if (row.starts_with("```") || row.starts_with("~~~")) is_fenced = !is_fenced;
    if (row.empty() || is_fenced || line.starts_with("    ")) {
      columns = 0;
    } else if (columns == 0 && is_table_rule(row, above)) {
      columns = cells_in(row);
      mended += replace_all(std::string(line), "-", "---") + '\n';
      continue;
    } else if (columns > 0 && cells_in(row) > columns) {
      faults.warn(fmt::format("a table with {} has a row with more, which are left out",
                              count_of(columns, "column")));
    }
    mended.append(line) += '\n';
    above = row;
  }
  return mended;
}

std::string with_stray_tags_as_text(std::string_view html, StatementFaults& faults) {
  std::set<std::size_t> strays;
  std::map<std::string, std::vector<std::size_t>> open;
  for (std::size_t at = html.find('<'); at != std::string::npos;) {
    const WrittenTag tag = tag_at(html.substr(at));
    std::vector<std::size_t>& starts = open[tag.name];
    if (tag.name.empty() || (tag.name.size() == 1 && has_bare_words(tag))) {
      if (!html.substr(at).starts_with("<!")) strays.insert(at);
    } else if (tag.is_end) {
      if (!starts.empty()) starts.pop_back();
    } else if (!may_lack_its_end(tag)) {
      starts.push_back(at);
    }
    at = html.find('<', at + tag.length);
  }
  for (const auto& [name, starts] : open) {
    if (starts.empty()) continue;
    strays.insert(starts.begin(), starts.end());
    faults.warn(fmt::format(
        "<{}> is no tag with an end, and is shown as text; put code in `backquotes`", name));
  }
  std::string text;
  std::size_t copied = 0;
  for (const std::size_t at : strays) {
    text.append(html.substr(copied, at - copied)) += "&lt;";
    copied = at + 1;
  }
  return text.append(html.substr(copied));
}

}  // namespace judge

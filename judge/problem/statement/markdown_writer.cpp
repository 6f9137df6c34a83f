#include "judge/problem/statement/markdown_writer.h"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text.h"

namespace judge {
namespace {

enum class MarkdownPlace { paragraph, one_line, cell };

// `line` is what the text follows.
void add_markdown_text(std::string_view text, std::string& line) {
  // A dollar before a digit would not end its formula.
  if (line.ends_with('$') && !line.ends_with("\\$") && text.find_first_of("0123456789") == 0) {
    line += fmt::format("&#{:d};", text.front());
    text.remove_prefix(1);
  }
  for (const char c : text) {
    const std::size_t before = line.find_last_not_of("0123456789");
    const bool starts_line = before == std::string::npos || line[before] == '\n';
    const bool follows_digits = !line.empty() && before != line.size() - 1;
    const std::string_view marks = !starts_line ? "" : follows_digits ? ".)" : "-+=:";
    if (std::string_view("\\`*_[]<>$|~^#&{").find(c) != std::string::npos ||
        marks.find(c) != std::string::npos)
      line += '\\';
    line += c;
  }
}

std::string markdown_line(const Elements& inlines, MarkdownPlace place);

std::string markdown_inline(const Element& element, MarkdownPlace place) {
  static const std::map<std::string, std::string> marks{
      {"em", "*"}, {"strong", "**"}, {"del", "~~"}};
  const std::string& tag = element.tag;
  if (tag == "br") return place == MarkdownPlace::paragraph ? "\\\n" : "<br>";
  if (tag == "math") {
    const char* const dollars = element.attribute("display") == "block" ? "$$" : "$";
    std::string tex = text_of(element);
    if (place == MarkdownPlace::cell)
      tex = replace_all(replace_all(tex, "\\|", "\\Vert{}"), "|", "\\vert{}");
    return dollars + tex + dollars;
  }
  if (tag == "code") {
    const std::string code =
        place == MarkdownPlace::cell ? replace_all(text_of(element), "|", "\\|") : text_of(element);
    const std::string fence = markdown_fence(code, 1);
    return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", code);
  }
  if (tag == "img")
    return fmt::format("![{}]({})", markdown_line(element.children, MarkdownPlace::one_line),
                       element.attribute("src"));
  const std::string inside = markdown_line(element.children, place);
  if (tag == "a") {
    std::string address;
    for (const char c : element.attribute("href"))
      address += std::string_view(" ()<>\\|").find(c) == std::string::npos
                     ? std::string(1, c)
                     : fmt::format("%{:02X}", c);
    return fmt::format("[{}]({})", inside, address);
  }
  if (element.attribute("class") == "footnote") return "[^" + inside + "]";
  if (marks.contains(tag) && !inside.empty() && trimmed(inside) == inside)
    return marks.at(tag) + inside + marks.at(tag);
  return fmt::format("<{0}>{1}</{0}>", tag, inside);
}

std::string markdown_line(const Elements& inlines, MarkdownPlace place) {
  std::string line;
  for (const Element& element : inlines) {
    if (element.tag.empty()) {
      add_markdown_text(element.text, line);
    } else {
      if (element.tag == "math" && line.ends_with('$')) line += ' ';
      line += markdown_inline(element, place);
    }
  }
  return line;
}

std::string markdown_table(const Element& table) {
  static const std::map<std::string, std::string> rules{
      {"", "---"}, {"left", ":--"}, {"center", ":-:"}, {"right", "--:"}};
  std::vector<std::string> lines;
  for (const Element& row : table.children) {
    std::string& line = lines.emplace_back("|");
    for (const Element& cell : row.children)
      line += " " + markdown_line(cell.children, MarkdownPlace::cell) + " |";
  }
  std::string rule = "|";
  for (const Element& cell : table.children.front().children)
    rule += rules.at(cell.attribute("class")) + "|";
  lines.insert(lines.begin() + 1, rule);
  return join(lines, "\n");
}

std::string markdown_blocks(const Elements& blocks);

std::string markdown_list(const Element& list) {
  const std::string start = list.attribute("start");
  std::vector<std::string> items;
  for (const Element& item : list.children) {
    const std::string label =
        list.tag == "ul"
            ? "- "
            : fmt::format("{}. ", (start.empty() ? 1 : std::stoul(start)) + items.size());
    items.push_back(label + replace_all(markdown_blocks(item.children), "\n",
                                        "\n" + std::string(label.size(), ' ')));
  }
  return join(items, "\n");
}

std::string markdown_block(Element block) {
  const std::string& tag = block.tag;
  if (tag == "hr") return "* * *";
  if (tag == "table") return markdown_table(block);
  if (tag == "ul" || tag == "ol") return markdown_list(block);
  if (tag == "blockquote") return "> " + replace_all(markdown_blocks(block.children), "\n", "\n> ");
  if (block.is_heading())
    return std::string(tag[1] - '0', '#') + " " +
           markdown_line(block.children, MarkdownPlace::one_line);
  if (tag == "pre" && block.attribute("class") != "format")
    return fmt::format("{0}\n{1}\n{0}", markdown_fence(text_of(block), 3), text_of(block));
  if (block.children.back().tag == "figcaption") {
    block.children.front().children = std::move(block.children.back().children);
    block.children.pop_back();
  }
  std::string line = markdown_line(block.children, MarkdownPlace::paragraph);
  if (tag == "pre") return "> " + replace_all(replace_all(line, " ", "\u2002"), "\n", "\\\n> ");
  return block.attribute("class") == "footnote" ? line.insert(line.find(']') + 1, ":") : line;
}

std::string markdown_blocks(const Elements& blocks) {
  std::vector<std::string> parts;
  for (const Element& block : blocks) parts.push_back(markdown_block(block));
  return join(parts, "\n\n");
}

}  // namespace

std::string markdown_of(const Elements& blocks) { return markdown_blocks(blocks) + "\n"; }

}  // namespace judge

#include "judge/problem/statement/latex.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "judge/base/text.h"
#include "judge/problem/statement/tex_symbols.h"

namespace judge {
namespace {

constexpr int max_latex_list_depth = 4;
constexpr std::size_t latex_line_columns = 80;

std::string latex_environment(const std::string& name, const std::string& body) {
  return fmt::format("\\begin{{{0}}}\n{1}\n\\end{{{0}}}", name, body);
}

std::string latex_address(std::string_view address) {
  std::string latex;
  for (const char c : address) {
    const bool is_safe = std::isalnum(static_cast<unsigned char>(c)) != 0 ||
                         std::string_view(":/?=&.-_+@,;!*()").find(c) != std::string::npos;
    latex += is_safe                ? std::string(1, c)
             : c == '%' || c == '#' ? fmt::format("\\{}", c)
                                    : fmt::format("\\%{:02X}", static_cast<unsigned char>(c));
  }
  return replace_all(latex, "&", "\\&");
}

// Inside a command or a cell, TeX can neither display a formula nor break a line.
std::string latex_line(const Elements& inlines, bool is_paragraph, std::size_t pictures = 1);

std::string latex_inline(const Element& element, bool is_paragraph, std::size_t pictures) {
  static const std::map<std::string, std::array<const char*, 2>> styles{
      {"em", {"\\emph{", "}"}},    {"strong", {"\\textbf{", "}"}}, {"u", {"\\underline{", "}"}},
      {"del", {"\\sout{", "}"}},   {"sub", {"$_{\\text{", "}}$"}}, {"sup", {"$^{\\text{", "}}$"}},
      {"code", {"\\texttt{", "}"}}};
  const std::string& tag = element.tag;
  if (tag.empty()) return as_latex_text(element.text);
  if (tag == "br") return is_paragraph ? "\\\\{}\n" : " ";
  if (tag == "math") {
    const char* const dollars =
        is_paragraph && element.attribute("display") == "block" ? "$$" : "$";
    return dollars + text_of(element) + dollars;
  }
  if (tag == "img") {
    const std::string width = element.attribute("width");
    const double share =
        width.empty() ? std::min(0.5, 0.9 / static_cast<double>(pictures)) : std::stod(width) / 100;
    return fmt::format("\\includegraphics[width={:.2f}\\textwidth]{{{}}}", share,
                       element.attribute("src"));
  }
  std::string inside = latex_line(element.children, false);
  if (tag == "a")
    return fmt::format("\\href{{{}}}{{{}}}", latex_address(element.attribute("href")), inside);
  if (tag == "figcaption") return "\n\n{\\small " + inside + "}";
  if (tag == "code") inside = replace_all(inside, "  ", "~~");
  return styles.at(tag)[0] + inside + styles.at(tag)[1];
}

std::string latex_line(const Elements& inlines, bool is_paragraph, std::size_t pictures) {
  std::string latex;
  for (const Element& element : inlines) {
    const std::string piece = latex_inline(element, is_paragraph, pictures);
    if (latex.ends_with('$') && piece.starts_with('$')) latex += "{}";
    latex += piece;
  }
  return latex;
}

std::string latex_table(const Element& table, LatexDialect dialect) {
  const Elements& first_row = table.children.front().children;
  std::vector<std::size_t> widths(first_row.size());
  std::string rows;
  for (const Element& row : table.children) {
    std::vector<std::string> cells;
    for (const Element& cell : row.children) {
      widths[cells.size()] = std::max(widths[cells.size()], text_of(cell).size() + 3);
      cells.push_back(latex_line(
          cell.tag == "th" ? Elements{{"strong", cell.children}} : cell.children, false));
    }
    rows += join(cells, " & ") + " \\\\ \\hline\n";
  }
  // In a table that is too wide, the long columns share what the short ones leave.
  const std::size_t fair = latex_line_columns / widths.size();
  std::size_t short_total = 0;
  std::size_t long_total = 0;
  for (const std::size_t width : widths) (width > fair ? long_total : short_total) += width;
  const bool wraps = dialect.wraps_columns && short_total + long_total > latex_line_columns;
  std::string columns = "|";
  for (std::size_t i = 0; i < widths.size(); ++i) {
    const std::string side = first_row[i].attribute("class");
    const std::size_t percent = 88 * (latex_line_columns - short_total) * widths[i] /
                                std::max<std::size_t>(long_total, 1) / latex_line_columns;
    columns += wraps && widths[i] > fair ? fmt::format("p{{0.{:02}\\textwidth}}|", percent)
                                         : (side.empty() ? "l" : side.substr(0, 1)) + "|";
  }
  return latex_environment(
      "center",
      fmt::format("\\begin{{tabular}}{{{}}}\n\\hline\n{}\\end{{tabular}}", columns, rows));
}

std::string latex_format(const Element& format) {
  std::string lines;
  for (const Element& part : format.children) {
    const std::string piece = latex_inline(part, false, 1);
    lines +=
        (lines.ends_with('$') && piece.starts_with('$') ? "{}" : "") +
        (part.tag.empty() ? replace_all(replace_all(piece, " ", "~~"), "\n", "~\\\\{}\n") : piece);
  }
  return latex_environment("quote", lines);
}

std::string latex_blocks(const Elements& blocks, LatexDialect dialect, int depth);

std::string latex_list(const Element& list, LatexDialect dialect, int depth) {
  const std::string start = list.attribute("start");
  std::vector<std::string> items;
  for (const Element& item : list.children) {
    const std::string label = depth >= max_latex_list_depth ? "-- "
                              : start.empty()
                                  ? "\\item{} "
                                  : fmt::format("\\item[{}.] ", std::stoul(start) + items.size());
    items.push_back(label + latex_blocks(item.children, dialect, depth + 1));
  }
  if (depth >= max_latex_list_depth) return join(items, "\n\n");
  return latex_environment(list.tag == "ul" ? "itemize" : "enumerate", join(items, "\n"));
}

std::string latex_block(const Element& block, LatexDialect dialect, int depth) {
  const std::string& tag = block.tag;
  if (tag == "p") return latex_line(block.children, true);
  if (tag == "table") return latex_table(block, dialect);
  if (tag == "ul" || tag == "ol") return latex_list(block, dialect, depth);
  if (tag == "hr") return latex_environment("center", "* * *");
  if (tag == "figure")
    return latex_environment("center",
                             latex_line(block.children, false,
                                        std::ranges::count(block.children, "img", &Element::tag)));
  if (tag == "pre" && block.attribute("class") == "format") return latex_format(block);
  if (tag == "pre") {
    const std::string code = replace_all(text_of(block), "\t", "    ");
    // Packages differ in what ends a verbatim text, and what follows would run.
    return code.find("\\end") == std::string::npos ? latex_environment("verbatim", code)
                                                   : latex_format(labelled("pre", code));
  }
  if (tag == "blockquote") {
    const std::string inside = latex_blocks(block.children, dialect, depth + 1);
    return depth >= max_latex_list_depth ? inside : latex_environment("quote", inside);
  }
  const char* const command = !dialect.has_headings || depth > 0 ? "textbf"
                              : tag == "h2"                      ? "section*"
                                                                 : "subsection*";
  return fmt::format("\\{}{{{}}}", command, latex_line(block.children, false));
}

std::string latex_blocks(const Elements& blocks, LatexDialect dialect, int depth) {
  std::vector<std::string> parts;
  for (const Element& block : blocks) parts.push_back(latex_block(block, dialect, depth));
  return join(parts, "\n\n");
}

}  // namespace

std::string latex_of(const Elements& blocks, LatexDialect dialect) {
  return latex_blocks(blocks, dialect, 0) + "\n";
}

std::string latex_of_inlines(const Elements& inlines) { return latex_line(inlines, false); }

}  // namespace judge

#include "judge/problem/statement/exported.h"

#include <fmt/format.h>

#include <algorithm>

#include "judge/problem/statement/marks.h"
#include "judge/problem/statement/tex.h"
#include "judge/problem/statement/tools.h"

// pandoc writes the text, from our HTML. Where it would use what contest systems lack, such as
// longtable, marks with our own markup take the place of the tags.
namespace judge {
namespace {

struct MarkupWriter {
  std::string raw(std::string markup) { return marks.add_text(std::move(markup)); }
  void replace(const std::string& pattern, const std::string& by) {
    rules.push_back({pattern, replaced_by(by)});
  }

  void wrap(const std::string& tag, const std::string& before, const std::string& after,
            bool is_block = false) {
    replace("<" + tag + R"(\b[^>]*>)", (is_block ? "<p>" : "") + raw(before));
    replace("</" + tag + ">", raw(after) + (is_block ? "</p>" : ""));
  }

  Element formula_as(const std::string& tex, const Element& math) {
    const char* const dollars = math.attribute("display") == "block" ? "$$" : "$";
    return labelled("math", raw(dollars + tex + dollars));
  }

  // `between` parts two formulas, or one from a digit: a reader would not see where it ends.
  std::string write(Elements blocks, const std::string& format, const std::string& between,
                    Engine& engine) {
    replace(R"(</math> (?=\d|<math))", raw(between));
    replace("</?math>", "");
    const std::string html = rewritten(markup_of({"body", std::move(blocks)}), rules);
    const std::string from = "--from=html-auto_identifiers-native_divs";
    return marks.as_typed(run_pandoc(html, {from, "--to=" + format, "--wrap=none"}, engine).text);
  }

  Marks marks{};
  std::vector<RewriteRule> rules{};
};

// Its lines as a quotation, with spaces that count.
Element as_quoted_lines(const Element& code, const std::string& space) {
  Element lines{"p"};
  for (const Element& part : code.children) {
    if (!part.tag.empty()) lines.children.push_back(part);
    for (const char c : part.text)
      lines.children.push_back(c == '\n' ? Element{"br"}
                                         : text_node(c == ' ' ? space : std::string(1, c)));
  }
  return {"blockquote", {std::move(lines)}};
}

// The columns that have long cells share most of the page's width.
std::string latex_columns(const Element& table, bool may_wrap) {
  const Elements& head = table.children.front().children;
  std::vector<bool> is_long(head.size());
  for (const Element& row : table.children) {
    for (std::size_t i = 0; i < head.size(); ++i)
      is_long[i] = is_long[i] || (may_wrap && text_of(row.children[i]).size() > 120 / head.size());
  }
  std::string columns = "|";
  for (std::size_t i = 0; i < head.size(); ++i) {
    columns += is_long[i]
                   ? fmt::format("p{{0.{:02}\\textwidth}}|", 60 / std::ranges::count(is_long, true))
                   : (head[i].attribute("class") + "l").substr(0, 1) + "|";
  }
  return columns;
}

void prepare_for_latex(Element& element, LatexDialect dialect) {
  // Inside a command or a cell, TeX can neither display a formula nor break a line.
  for (Element& part : element.children) {
    if (is_listed(element.tag, "p ul ol li blockquote")) break;
    part.attributes.erase("display");
    if (part.tag == "br") part = text_node(" ");
  }
  if (element.tag == "table")
    element.attributes["columns"] = latex_columns(element, dialect.wraps_columns);
  // Packages differ in what ends a verbatim text, and what follows would run.
  if (element.attribute("class") == "format" ||
      (element.tag == "pre" && text_of(element).find("\\end") != std::string::npos))
    element = as_quoted_lines(element.children[0].tag == "code" ? element.children[0] : element,
                              "\u00A0\u00A0");
}

}  // namespace

std::string latex_of(Elements blocks, LatexDialect dialect, Engine& engine) {
  // pdfTeX has no letters for these.
  const std::vector<std::string> signs = words_of(
      R"(≤ \le ≥ \ge ≠ \ne ≈ \approx ≡ \equiv − - ⋅ \cdot ∞ \infty ∈ \in → \to ← \gets ⊕ \oplus ∑ \sum)");
  MarkupWriter writer{.rules = {{"<pre> .*? </pre> | <a[ ][^>]*>", unchanged}}};
  // MathJax takes any sign in \text, but TeX would stop, or read "^^5c" as a backslash.
  const auto escaped = [](const Match& text) {
    return rewritten(text[0],
                     {{R"(\\. | \$(?:(?!\^\^)[^$])*\$)", unchanged},
                      {"[_&#^]", [](const Match& sign) { return "\\" + sign[0] + "{}"; }}});
  };
  std::vector<RewriteRule> in_formulas{
      {tex(R"(\\(?:text(?!color)\w*|mbox) <arg> | \^\^)"), escaped}};
  for (std::size_t i = 0; i < signs.size(); i += 2) {
    writer.replace(signs[i], writer.raw("$" + signs[i + 1] + "$"));
    in_formulas.push_back({signs[i], replaced_by(signs[i + 1] + " ")});
  }
  visit_all(blocks, [&](Element& element) { prepare_for_latex(element, dialect); });
  visit_all(blocks, [&](Element& element) {
    if (element.tag == "math")
      element = writer.formula_as(rewritten(text_of(element), in_formulas), element);
    if (element.tag != "img") return;
    const double share =
        element.attributes.contains("width") ? std::stod(element.attribute("width")) / 100 : 0.45;
    element = text_node(writer.raw(fmt::format("\\includegraphics[width={:.2f}\\textwidth]{{{}}}",
                                               share, element.attribute("src"))));
  });
  writer.rules.push_back(
      {R"re(<table[ ]columns="([^"]*)"> | <span[ ]class="(\w+)">)re", [&](const Match& tag) {
         return tag[1].empty() ? writer.raw("\\textcolor{" + tag[2] + "}{")
                               : "<p>" + writer.raw("\\begin{center}\n\\begin{tabular}{" + tag[1] +
                                                    "}\n\\hline\n");
       }});
  writer.replace("</table>", writer.raw("\\end{tabular}\n\\end{center}") + "</p>");
  writer.replace("(?<=</t[hd]>) (?=<t[hd])", writer.raw(" & "));
  writer.replace("</span>", writer.raw("}"));
  writer.replace("<hr/>", "<p>" + writer.raw("\\begin{center}* * *\\end{center}") + "</p>");
  writer.wrap("tr", "", " \\\\ \\hline\n");
  writer.wrap("th", "\\textbf{", "}");
  writer.wrap("td", "", "");
  writer.wrap("u", "\\underline{", "}");
  writer.wrap("del", "\\sout{", "}");
  writer.wrap("sub", "$_{\\text{", "}}$");
  writer.wrap("sup", "$^{\\text{", "}}$");
  writer.wrap("figcaption", "\n\n{\\small ", "}");
  writer.wrap("figure", "\\begin{center}\n", "\n\\end{center}", true);
  writer.wrap("h1", "", "", true);
  writer.wrap("h2", dialect.has_headings ? "\\section*{" : "\\textbf{", "}", true);
  writer.wrap("h[3-6]", dialect.has_headings ? "\\subsection*{" : "\\textbf{", "}", true);
  return writer.write(std::move(blocks), "latex", "{}", engine);
}

std::string markdown_of(Elements blocks, Engine& engine) {
  MarkupWriter writer{.rules = {{R"(<code> [^<]* </code> | <a[ ][^>]*>)", unchanged}}};
  const RewriteRule bar{
      R"(\\?\|)", [](const Match& sign) { return sign[0].size() == 1 ? "\\vert{}" : "\\Vert{}"; }};
  visit_all(blocks, [&](Element& element) {
    if (element.attribute("class") == "format") element = as_quoted_lines(element, "\u2002");
    if (element.tag == "th" || element.tag == "td")
      element.attributes = {{"align", element.attribute("class")}};
    if (element.tag != "table") return;
    for (Element& cell : element.children[0].children) cell.tag = "th";
    visit_all(element.children, [&](Element& part) {
      if (part.tag == "math") part.attributes["alttext"] = rewritten(text_of(part), {bar});
      if (part.tag == "code")
        part = labelled("code", replace_all(text_of(part), "|", writer.raw("\\|")));
      if (part.tag == "br") part = text_node(writer.raw("<br>"));
    });
  });
  const auto wrapped = [&](const char* tag, const std::string& before, Elements parts,
                           const std::string& after) {
    parts.insert(parts.begin(), labelled(tag, writer.raw(before)));
    parts.push_back(labelled(tag, writer.raw(after)));
    return Element{"div", std::move(parts)};
  };
  visit_all(blocks, [&](Element& element) {
    Elements& parts = element.children;
    if (element.tag == "math") element = writer.formula_as(text_of(element), element);
    // A single picture's description is its caption.
    if (element.tag == "figure" && parts.size() == 2 && parts[1].tag == "figcaption")
      element = wrapped("bdi", "![", parts[1].children, "](" + parts[0].attribute("src") + ")");
    if (element.tag == "span")
      element.attributes = {{"style", "color: " + element.attribute("class")}};
    // Asterisks may not count beside punctuation.
    if (is_listed(element.tag, "em strong") && find_match(R"(\A\p{P} | \p{P}\z)", text_of(element)))
      element.tag = element.tag == "em" ? "i" : "b";
    // Markdown has no lists with letters.
    if (!element.attributes.contains("type")) return;
    for (Element& item : parts) item = wrapped("p", "<li>", item.children, "</li>");
    element = wrapped("p", "<ol type=\"" + element.attribute("type") + "\">", parts, "</ol>");
  });
  writer.rules.push_back(
      {R"re(<img[^>]*src="([^"]*)"[^>]*> | (?<=(footnote">)|.) <sup[ ]class="footnote">(\d+)</sup>)re",
       [&](const Match& tag) {
         return writer.raw(tag[1].empty() ? "[^" + tag[3] + (tag[2].empty() ? "]" : "]:")
                                          : "![](" + tag[1] + ")");
       }});
  writer.replace("</?bdi>", "");
  writer.replace(R"(&amp; (?=\#?\w+;))", writer.raw("\\&"));
  for (const char* const tag : {"figure", "figcaption"}) writer.wrap(tag, "", "", true);
  for (const std::string tag : {"u", "sub", "sup", "b", "i"})
    writer.wrap(tag, "<" + tag + ">", "</" + tag + ">");
  // Other readers take these for formulas, names and deletions. pandoc 3.1 loses a sign after "\".
  for (const std::string sign : {"\\", "$", "{{", "~"})
    writer.replace("\\Q" + sign + "\\E", writer.raw("\\" + sign));
  return writer.write(std::move(blocks), "commonmark+pipe_tables+strikeout", "&#8288;", engine);
}

}  // namespace judge

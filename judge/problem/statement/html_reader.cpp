#include "judge/problem/statement/html_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/error.h"
#include "judge/problem/statement/tex.h"

namespace judge {
namespace {

constexpr int max_markup_depth = 20;
constexpr std::size_t max_table_columns = 64;
constexpr std::size_t max_table_rows = 2000;

constexpr std::string_view block_tags =
    "div center p section aside article figure figcaption caption details summary dl dt dd li "
    "h1 h2 h3 h4 h5 h6 ul ol blockquote pre hr table";

int depth_of(const Element& node) {
  int depth = 0;
  for (const Element& child : node.children) depth = std::max(depth, 1 + depth_of(child));
  return depth;
}

std::size_t number_in(const Element& node, const std::string& name, std::size_t most) {
  return std::min<std::size_t>(std::strtoul(node.attribute(name).c_str(), nullptr, 10), most);
}

bool has_class(const Element& node, std::string_view name) {
  return is_listed(name, node.attribute("class"));
}

// From its style, or else from the attribute that HTML had for that.
std::string style_of(const Element& node, const std::string& property,
                     const std::string& attribute) {
  const auto style = find_match("(?:^|;) \\s*" + property + R"(\s*:\s* ([^;\s]*))",
                                lower_case(node.attribute("style")));
  return style ? (*style)[1] : lower_case(node.attribute(attribute));
}

std::string raw_text(const Element& node) {
  std::string text = node.tag == "br" ? "\n" : node.text;
  for (const Element& child : node.children) text += raw_text(child);
  return text;
}

// Without spaces and line breaks at its ends, or after a line break or a displayed formula.
Elements trimmed_inlines(Elements inlines) {
  Elements kept;
  for (Element& each : inlines) {
    const bool is_fresh = kept.empty() || kept.back().attribute("display") == "block";
    if (each.text.starts_with(' ') &&
        (is_fresh || kept.back().tag == "br" || kept.back().text.ends_with(' ')))
      each.text.erase(0, 1);
    if (each.tag.empty() ? !each.text.empty() : each.tag != "br" || !is_fresh)
      kept.push_back(std::move(each));
  }
  while (!kept.empty() && (kept.back().tag == "br" || kept.back().text == " ")) kept.pop_back();
  if (!kept.empty() && kept.back().text.ends_with(' ')) kept.back().text.pop_back();
  return kept;
}

// Pictures that stand alone are a figure, and a single one's description is its caption.
void add_paragraph(Elements inlines, Elements& blocks) {
  Element paragraph{"p", trimmed_inlines(std::move(inlines))};
  Elements& parts = paragraph.children;
  if (std::ranges::all_of(
          parts, [](const Element& each) { return each.tag == "img" || each.text == " "; }))
    paragraph.tag = "figure";
  if (paragraph.tag == "figure" && parts.size() == 1 && !parts[0].children.empty())
    parts.push_back({"figcaption", std::exchange(parts[0].children, {})});
  if (!parts.empty()) blocks.push_back(std::move(paragraph));
}

Element footnote_number(std::string number) {
  return {"sup", {text_node(std::move(number))}, {{"class", "footnote"}}};
}

// One that only hidden text refers to is hidden too.
void add_footnotes(const Element& list, const std::set<std::string>& numbers, Elements& blocks) {
  for (std::size_t i = 0; i < list.children.size(); ++i) {
    if (!numbers.contains(std::to_string(i + 1))) continue;
    Elements note = list.children[i].children;
    if (note.empty() || note[0].tag != "p") note.insert(note.begin(), {"p"});
    note[0].children.insert(note[0].children.begin(),
                            {footnote_number(std::to_string(i + 1)), text_node(" ")});
    for (Element& part : note) part.attributes["class"] = "footnote";
    append(blocks, std::move(note));
  }
}

class HtmlReader {
 public:
  HtmlReader(Reading& reading, bool is_from_latex)
      : marks_(reading.marks), faults_(reading.faults), is_from_latex_(is_from_latex) {}

  Elements blocks_in(const Elements& nodes) {
    Elements blocks;
    Elements loose;
    for (const Element& node : nodes) {
      if (is_listed(node.tag, block_tags)) {
        add_paragraph(std::exchange(loose, {}), blocks);
        add_block(node, blocks);
        if (!blocks.empty() && blocks.back().children.empty() &&
            !is_listed(blocks.back().tag, "hr slot"))
          blocks.pop_back();
      } else {
        for (Element& part : inlines_of(node)) {
          // A slot is a block of its own.
          if (part.tag == "slot") add_paragraph(std::exchange(loose, {}), blocks);
          (part.tag == "slot" ? blocks : loose).push_back(std::move(part));
        }
      }
    }
    add_paragraph(std::move(loose), blocks);
    return blocks;
  }

 private:
  // The classes are pandoc's, or the names of environments in page/macros.tex.
  void add_block(const Element& node, Elements& blocks) {
    if (has_class(node, "footnotes")) {
      for (const Element& list : blocks_in(node.children)) add_footnotes(list, footnotes_, blocks);
    } else if (node.is_heading() || node.tag == "hr" || has_class(node, "judgetitle")) {
      blocks.push_back({node.tag == "div" ? "h1" : node.tag, trimmed_inlines(inlines_in(node))});
    } else if (node.tag == "blockquote" || has_class(node, "epigraph")) {
      blocks.push_back({"blockquote", blocks_in(node.children)});
    } else if (is_listed(node.tag, "caption figcaption") || has_class(node, "judgecaption")) {
      if (blocks.empty() || blocks.back().tag != "figure" ||
          blocks.back().children.back().tag != "img")
        blocks.push_back({"figure"});
      if (Elements caption = trimmed_inlines(inlines_in(node)); !caption.empty())
        blocks.back().children.push_back({"figcaption", std::move(caption)});
    } else if (node.tag == "table") {
      Element table{"table"};
      std::vector<std::size_t> covered;
      add_rows(node, covered, table.children, blocks);
      for (Element& row : table.children) row.children.resize(covered.size(), {"td"});
      if (!covered.empty()) blocks.push_back(std::move(table));
    } else if (is_listed(node.tag, "ul ol pre")) {
      blocks.push_back(node.tag == "pre" ? preformatted(node) : list(node));
    } else {
      append(blocks, blocks_in(node.children));
    }
  }

  Element list(const Element& node) {
    Element result{node.tag};
    if (is_listed(node.attribute("type"), "a A i I"))
      result.attributes["type"] = node.attribute("type");
    if (node.attributes.contains("start"))
      result.attributes["start"] = std::to_string(number_in(node, "start", 1'000'000'000));
    for (const Element& item : node.children) {
      if (Elements content = blocks_in({item}); item.tag == "li" || !content.empty())
        result.children.push_back({"li", std::move(content)});
    }
    return result;
  }

  // A cell that spans several is followed by empty ones. `covered` says, for each column, how many
  // more rows a cell above spans. A caption goes among the blocks.
  void add_rows(const Element& parent, std::vector<std::size_t>& covered, Elements& rows,
                Elements& blocks) {
    for (const Element& row : parent.children) {
      if (row.tag == "caption") add_block(row, blocks);
      if (is_listed(row.tag, "thead tbody tfoot")) add_rows(row, covered, rows, blocks);
      if (row.tag != "tr") continue;
      Elements cells;
      for (const Element& cell : row.children) {
        if (!is_listed(cell.tag, "th td")) continue;
        while (cells.size() < covered.size() && covered[cells.size()] > 0) cells.push_back({"td"});
        const std::size_t column = cells.size();
        cells.push_back({cell.tag, trimmed_inlines(inlines_in(cell))});
        if (const std::string side = style_of(cell, "text-align", "align");
            is_listed(side, "left center right"))
          cells.back().attributes["class"] = side;
        cells.resize(
            column + std::max<std::size_t>(number_in(cell, "colspan", max_table_columns), 1),
            {cell.tag});
        if (cells.size() > max_table_columns || rows.size() == max_table_rows)
          throw UsageError(faults_.placed(fmt::format("a table has more than {} columns or {} rows",
                                                      max_table_columns, max_table_rows)));
        covered.resize(std::max(covered.size(), cells.size()));
        for (std::size_t i = column; i < cells.size(); ++i)
          covered[i] = number_in(cell, "rowspan", max_table_rows);
      }
      for (std::size_t& count : covered) count -= count > 0 ? 1 : 0;
      rows.push_back({"tr", std::move(cells)});
    }
  }

  // Only a block that shows a format has formulas: ```format, or a <pre> with no <code>.
  Element preformatted(const Element& node) const {
    const std::string text =
        printable_lines(rewritten(raw_text(node), {{R"(\A\n | \n\z)", replaced_by("")}}));
    const bool is_code =
        !has_class(node, "format") && !node.children.empty() && node.children[0].tag == "code";
    Elements parts = marks_.restored(text);
    if (is_code || std::ranges::count(parts, "math", &Element::tag) == 0)
      return {"pre", {labelled("code", marks_.as_typed(text))}};
    return {"pre", std::move(parts), {{"class", "format"}}};
  }

  // One space for each run of white space, but none for a line end in Chinese or Japanese.
  Elements prose(const std::string& text) const {
    const std::string spaced = rewritten(
        text, {{R"((?<=([\x{3000}-\x{9FFF}\x{FF00}-\x{FF3F}])) \n (?=(?1)))", replaced_by("")},
               {R"(\s{2,} | [\t\n\r])", replaced_by(" ")}});
    return is_typewritten_
               ? Elements{labelled("code", replace_all(marks_.as_typed(without_ligatures(spaced)),
                                                       "\u00A0", " "))}
               : marks_.restored(spaced);
  }

  Elements inlines_in(const Element& parent) {
    Elements inlines;
    for (const Element& node : parent.children) append(inlines, inlines_of(node));
    return inlines;
  }

  Elements inlines_of(const Element& node) {
    static const std::map<std::string, std::string> styles{
        {"em", "em"},   {"i", "em"},    {"var", "em"},  {"strong", "strong"}, {"b", "strong"},
        {"u", "u"},     {"ins", "u"},   {"del", "del"}, {"s", "del"},         {"strike", "del"},
        {"sub", "sub"}, {"sup", "sup"}, {"br", "br"}};
    const std::string& tag = node.tag;
    if (tag.empty()) return prose(node.text);
    if (styles.contains(tag)) return {{styles.at(tag), inlines_in(node)}};
    if (tag == "code" && is_from_latex_)
      return {{"code", marks_.restored(without_ligatures(raw_text(node)))}};
    if (is_listed(tag, "code tt kbd samp"))
      return {{"code", marks_.restored(printable_lines(replace_all(raw_text(node), "\n", " ")))}};
    if (tag == "span" || tag == "font") return span(node);
    if (tag == "a") return link(node);
    if (is_listed(tag, "script style iframe object svg video audio link meta")) {
      faults_.warn(fmt::format("<{}> is left out: a statement cannot have it", tag));
      return {};
    }
    Elements inlines;
    // pandoc embeds a picture that is a PDF.
    if (tag == "img" || tag == "embed") {
      inlines.push_back(picture(node));
    } else if (!is_listed(tag, block_tags) &&
               !is_listed(tag, "small big nobr colgroup col thead tbody tr td th")) {
      faults_.warn(fmt::format(
          "<{}> is no tag that judge knows, and is shown as text; put code in `backquotes`", tag));
      inlines.push_back(text_node("<" + tag + ">"));
    }
    append(inlines, inlines_in(node));
    if (is_listed(tag, block_tags) || tag == "tr") inlines.push_back({"br"});
    if (tag == "td" || tag == "th") inlines.push_back(text_node(" "));
    return inlines;
  }

  Elements span(const Element& node) {
    if (has_class(node, "math")) {
      const std::string typed =
          rewritten(raw_text(node), {{R"(\A\\[([] | \\[])]\z)", replaced_by("")}});
      return {formula(marks_.as_tex(typed), has_class(node, "display"))};
    }
    const std::string colour = style_of(node, "color", "color");
    if (colour == "white") {
      faults_.warn("white text is left out, as on paper");
      return {};
    }
    const bool was_typewritten =
        std::exchange(is_typewritten_, is_typewritten_ || colour == "typewriter");
    Elements content = inlines_in(node);
    is_typewritten_ = was_typewritten;
    return is_colour(colour) ? Elements{{"span", std::move(content), {{"class", colour}}}}
                             : content;
  }

  // Its children are its description. pandoc calls one that has none "image".
  Element picture(const Element& node) const {
    static const std::map<std::string, double> page_widths{{"%", 100},  {"", 640},   {"px", 640},
                                                           {"cm", 17},  {"mm", 170}, {"in", 6.7},
                                                           {"pt", 480}, {"em", 40}};
    Element image{"img", prose(node.attribute("alt") == "image" ? "" : node.attribute("alt"))};
    image.attributes = {{"src", marks_.as_typed(node.attribute("src"))}, {"alt", text_of(image)}};
    const std::string width = style_of(node, "width", "width");
    char* unit = nullptr;
    if (const double number = std::strtod(width.c_str(), &unit);
        number > 0 && page_widths.contains(unit))
      image.attributes["width"] =
          fmt::format("{:.0f}%", std::clamp(100 * number / page_widths.at(unit), 1.0, 100.0));
    return image;
  }

  Elements link(const Element& node) {
    if (has_class(node, "footnote-back")) return {};
    if (has_class(node, "footnote-ref"))
      return {footnote_number(*footnotes_.insert(raw_text(node)).first)};
    const std::string address = marks_.as_typed(node.attribute("href"));
    if (find_match(R"((?i) \A (?:https?|mailto):)", address))
      return {{"a", inlines_in(node), {{"href", address}}}};
    if (const std::string label = node.attribute("data-reference"); !label.empty()) {
      faults_.warn(fmt::format(
          "\\ref{{{}}} names no figure or table here; write the number instead", label));
    } else if (!address.empty()) {
      faults_.warn(fmt::format(
          "the link to \"{}\" is shown as text: only http, https and mailto work in a handout",
          head_of(address, 1, 80)));
    }
    return inlines_in(node);
  }

  const Marks& marks_;
  StatementFaults& faults_;
  std::set<std::string> footnotes_;
  bool is_from_latex_;
  bool is_typewritten_ = false;  // In LaTeX's \texttt.
};

}  // namespace

Elements read_html(const std::string& html, Reading& reading, bool is_from_latex) {
  const Element body = parse_html(html);
  if (depth_of(body) > max_markup_depth)
    throw UsageError(reading.faults.placed(
        fmt::format("its markup is nested more than {} deep", max_markup_depth)));
  return HtmlReader(reading, is_from_latex).blocks_in(body.children);
}

}  // namespace judge

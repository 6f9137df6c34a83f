#include "judge/problem/statement/markdown.h"

#include <fmt/format.h>
#include <libxml/HTMLparser.h>
#include <md4c-html.h>

#include <algorithm>
#include <memory>
#include <mutex>
#include <set>

#include "judge/base/error.h"
#include "judge/base/files.h"
#include "judge/base/text.h"
#include "judge/problem/statement/repairs.h"

// md4c makes HTML, in which the author's own HTML is mixed. We read that again, and copy from it
// only what we know.
namespace judge {
namespace {

constexpr std::size_t max_html_bytes = 8 * mebibyte;
constexpr int max_markup_depth = 20;
constexpr std::size_t max_table_columns = 64;
constexpr std::size_t max_table_rows = 2000;

std::string from_xml(const xmlChar* text) {
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

std::string tag_of(const xmlNode* node) {
  return node->type == XML_ELEMENT_NODE ? from_xml(node->name) : "";
}

std::string attribute_of(const xmlNode* node, std::string_view name) {
  for (const xmlAttr* each = node->properties; each != nullptr; each = each->next) {
    if (from_xml(each->name) == name && each->children != nullptr)
      return replace_all(printable(from_xml(each->children->content)), "\\x0a", " ");
  }
  return "";
}

std::size_t number_in(const xmlNode* node, std::string_view name, std::size_t most) {
  return std::min<std::size_t>(std::strtoul(attribute_of(node, name).c_str(), nullptr, 10), most);
}

bool is_one_of(const std::string& tag, std::string_view tags) {
  return !tag.empty() && tags.find(" " + tag + " ") != std::string_view::npos;
}

constexpr std::string_view wrapper_tags =
    " html head body div center p section article figure figcaption details summary dl dt dd li ";
constexpr std::string_view block_tags = " h1 h2 h3 h4 h5 h6 ul ol blockquote pre hr table ";

// One space for each run of white space, but none for a line end in Chinese or Japanese.
std::string with_single_spaces(std::string_view text) {
  const auto is_ideograph_at = [&](std::size_t at) {
    const auto lead = static_cast<unsigned char>(at < text.size() ? text[at] : 0);
    return (lead >= 0xE3 && lead <= 0xE9) || (lead == 0xEF && text.substr(at + 1, 1) == "\xBC");
  };
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool is_space = text[i] == ' ' || text[i] == '\n' || text[i] == '\t' || text[i] == '\r';
    if (!is_space) result += text[i];
    if (text[i] == '\n' && is_ideograph_at(i - 3) && is_ideograph_at(i + 1)) continue;
    if (is_space && !result.ends_with(' ')) result += ' ';
  }
  return result;
}

// Plain text, in which 10^9 and 10^-9 get their exponents raised.
void add_prose(std::string_view text, Elements& inlines) {
  constexpr std::string_view digits = "0123456789";
  for (std::size_t at = text.find('^', 1); at != std::string::npos; at = text.find('^', at + 1)) {
    const std::size_t start = at + (text.substr(at).starts_with("^-") ? 2 : 1);
    const std::size_t end = std::min(text.size(), text.find_first_not_of(digits, start));
    if (end == start || digits.find(text[at - 1]) == std::string::npos) continue;
    inlines.push_back(text_node(std::string(text.substr(0, at))));
    inlines.push_back(
        labelled("sup", replace_all(std::string(text.substr(at + 1, end - at - 1)), "-", "−")));
    text.remove_prefix(end);
    at = 0;
  }
  if (!text.empty()) inlines.push_back(text_node(std::string(text)));
}

// Without spaces and line breaks at its ends, or spaces after a line break.
Elements trimmed_inlines(Elements inlines) {
  Elements kept;
  for (Element& each : inlines) {
    if (each.text.starts_with(' ') &&
        (kept.empty() || kept.back().tag == "br" || kept.back().text.ends_with(' ')))
      each.text.erase(0, 1);
    if (each.tag.empty() ? !each.text.empty() : each.tag != "br" || !kept.empty())
      kept.push_back(std::move(each));
  }
  while (!kept.empty() && (kept.back().tag == "br" || kept.back().text == " ")) kept.pop_back();
  if (!kept.empty() && kept.back().text.ends_with(' ')) kept.back().text.pop_back();
  return kept;
}

// In a table, even code needs "\|" for a bar, but md4c leaves the backslash there.
void unescape_bars(Element& element) {
  for (Element& child : element.children) {
    if (element.tag == "code") child.text = replace_all(child.text, "\\|", "|");
    unescape_bars(child);
  }
}

class HtmlReader {
 public:
  HtmlReader(const Elements& marked, StatementFaults& faults) : marked_(marked), faults_(faults) {}

  Elements blocks_in(const xmlNode* parent, int depth) {
    Elements blocks;
    Elements loose;
    for (const xmlNode* node : children_of(parent, depth)) {
      const std::string tag = tag_of(node);
      if (is_one_of(tag, wrapper_tags) || is_one_of(tag, block_tags)) {
        add_paragraph(std::exchange(loose, {}), blocks);
        append(blocks, is_one_of(tag, block_tags) ? Elements{block(node, depth + 1)}
                                                  : blocks_in(node, depth + 1));
      } else {
        add_inline(node, depth + 1, loose);
      }
    }
    add_paragraph(std::move(loose), blocks);
    std::erase_if(blocks,
                  [](const Element& each) { return each.children.empty() && each.tag != "hr"; });
    return blocks;
  }

 private:
  std::vector<const xmlNode*> children_of(const xmlNode* parent, int depth) const {
    if (depth > max_markup_depth)
      throw UsageError(fmt::format("{}: its markup is nested more than {} deep", faults_.file,
                                   max_markup_depth));
    std::vector<const xmlNode*> children;
    for (const xmlNode* node = parent->children; node != nullptr; node = node->next) {
      if (node->type == XML_ELEMENT_NODE || node->type == XML_TEXT_NODE) children.push_back(node);
    }
    return children;
  }

  // Pictures that stand alone are a figure, and a single one's description is its caption.
  void add_paragraph(Elements inlines, Elements& blocks) const {
    Element paragraph{"p", trimmed_inlines(std::move(inlines))};
    const auto is_picture = [](const Element& each) {
      return each.tag == "img" || each.text == " ";
    };
    if (std::ranges::all_of(paragraph.children, is_picture)) paragraph.tag = "figure";
    Element caption{"figcaption"};
    if (paragraph.tag == "figure" && paragraph.children.size() == 1)
      caption.children = std::exchange(paragraph.children[0].children, {});
    if (!caption.children.empty()) paragraph.children.push_back(std::move(caption));
    blocks.push_back(std::move(paragraph));
  }

  Element block(const xmlNode* node, int depth) {
    Element result{tag_of(node)};
    if (result.tag == "blockquote") {
      result.children = blocks_in(node, depth);
    } else if (result.tag == "pre") {
      return preformatted(node, depth);
    } else if (result.tag == "table") {
      std::vector<std::size_t> covered;
      add_rows(node, depth, covered, result.children);
      for (Element& row : result.children) row.children.resize(covered.size(), {"td"});
      if (covered.empty()) result.children.clear();
    } else if (result.tag == "ul" || result.tag == "ol") {
      if (!attribute_of(node, "start").empty())
        result.attributes["start"] = std::to_string(number_in(node, "start", 1'000'000'000));
      for (const xmlNode* item : children_of(node, depth)) {
        Elements content = tag_of(item).empty() ? Elements{} : blocks_in(item, depth + 1);
        if (!trimmed(from_xml(item->content)).empty())
          add_paragraph(inline_text(from_xml(item->content)), content);
        if (tag_of(item) == "li" || !content.empty())
          result.children.push_back({"li", std::move(content)});
      }
    } else {
      result.children = trimmed_inlines(inlines_in(node, depth));
    }
    return result;
  }

  // A cell that spans several is followed by empty ones. `covered` says, for each column, how many
  // more rows a cell above spans.
  void add_rows(const xmlNode* parent, int depth, std::vector<std::size_t>& covered,
                Elements& rows) {
    for (const xmlNode* row : children_of(parent, depth)) {
      if (tag_of(row) == "caption")
        faults_.warn("a table's <caption> is left out; make it a paragraph");
      if (is_one_of(tag_of(row), " thead tbody tfoot ")) add_rows(row, depth + 1, covered, rows);
      if (tag_of(row) != "tr") continue;
      Elements cells;
      for (const xmlNode* cell : children_of(row, depth)) {
        if (!is_one_of(tag_of(cell), " th td ")) continue;
        while (cells.size() < covered.size() && covered[cells.size()] > 0) cells.push_back({"td"});
        const std::size_t column = cells.size();
        cells.push_back({tag_of(cell), trimmed_inlines(inlines_in(cell, depth + 1))});
        unescape_bars(cells.back());
        if (const std::string side = attribute_of(cell, "align");
            is_one_of(side, " left center right "))
          cells.back().attributes["class"] = side;
        cells.resize(
            column + std::max<std::size_t>(number_in(cell, "colspan", max_table_columns), 1),
            {tag_of(cell)});
        if (cells.size() > max_table_columns || rows.size() == max_table_rows)
          throw UsageError(fmt::format("{}: a table has more than {} columns or {} rows",
                                       faults_.file, max_table_columns, max_table_rows));
        covered.resize(std::max(covered.size(), cells.size()));
        for (std::size_t i = column; i < cells.size(); ++i)
          covered[i] = number_in(cell, "rowspan", max_table_rows);
      }
      for (std::size_t& count : covered) count -= count > 0 ? 1 : 0;
      rows.push_back({"tr", std::move(cells)});
    }
  }

  std::string raw_text(const xmlNode* node, int depth) const {
    std::string text = tag_of(node) == "br" ? "\n" : from_xml(node->content);
    for (const xmlNode* child : children_of(node, depth)) text += raw_text(child, depth + 1);
    return text;
  }

  Element preformatted(const xmlNode* node, int depth) const {
    std::string text = raw_text(node, depth);
    if (text.ends_with('\n')) text.pop_back();
    Elements content = with_marked(text, true);
    if (text.find(MarkdownSource::mark) != std::string::npos)
      return {"pre", std::move(content), {{"class", "format"}}};
    return {"pre", {{"code", std::move(content)}}};
  }

  Elements with_marked(std::string_view text, bool is_verbatim) const {
    Elements inlines;
    for (bool is_index = false; !text.empty(); is_index = !is_index) {
      const std::string part(text.substr(0, text.find(MarkdownSource::mark)));
      text.remove_prefix(std::min(text.size(), part.size() + MarkdownSource::mark.size()));
      const std::size_t index = std::strtoul(part.c_str(), nullptr, 10);
      if (is_index) {
        if (index >= marked_.size() || ++uses_ > 2 * marked_.size())
          throw UsageError(faults_.file + ": it has the noncharacter U+FDD0; remove it");
        inlines.push_back(marked_[index]);
      } else if (is_verbatim) {
        inlines.push_back(text_node(printable_lines(part)));
      } else {
        add_prose(part, inlines);
      }
    }
    return inlines;
  }

  Elements inline_text(const std::string& text) const {
    return with_marked(with_single_spaces(text), false);
  }

  Elements inlines_in(const xmlNode* parent, int depth) {
    Elements inlines;
    for (const xmlNode* node : children_of(parent, depth)) add_inline(node, depth + 1, inlines);
    return inlines;
  }

  void add_inline(const xmlNode* node, int depth, Elements& inlines) {
    static const std::map<std::string, std::string> styles{
        {"em", "em"},    {"i", "em"},       {"var", "em"},  {"strong", "strong"},
        {"b", "strong"}, {"u", "u"},        {"ins", "u"},   {"del", "del"},
        {"s", "del"},    {"strike", "del"}, {"sub", "sub"}, {"sup", "sup"}};
    const std::string tag = tag_of(node);
    if (tag.empty()) {
      append(inlines, inline_text(from_xml(node->content)));
    } else if (styles.contains(tag)) {
      inlines.push_back({styles.at(tag), inlines_in(node, depth)});
    } else if (is_one_of(tag, " code tt kbd samp ")) {
      inlines.push_back({"code", with_marked(replace_all(raw_text(node, depth), "\n", " "), true)});
    } else if (tag == "br") {
      inlines.push_back({"br"});
    } else if (tag == "img") {
      inlines.push_back(picture(node));
    } else if (tag == "a") {
      add_link(attribute_of(node, "href"), inlines_in(node, depth), inlines);
    } else if (is_one_of(tag, " script style iframe object embed svg video audio link meta ")) {
      faults_.warn(fmt::format("<{}> is left out: a statement cannot have it", tag));
    } else {
      const bool is_block =
          is_one_of(tag, wrapper_tags) || is_one_of(tag, block_tags) || tag == "tr";
      if (!is_block &&
          !is_one_of(tag, " span font small big nobr colgroup col thead tbody td th ")) {
        faults_.warn(fmt::format(
            "<{}> is no tag that judge knows, and is shown as text; put code in `backquotes`",
            tag));
        inlines.push_back(text_node("<" + tag + ">"));
      }
      append(inlines, inlines_in(node, depth));
      if (is_block) inlines.push_back({"br"});
    }
  }

  // Its children are its description.
  Element picture(const xmlNode* node) const {
    Element image{
        "img", inline_text(attribute_of(node, "alt")), {{"src", attribute_of(node, "src")}}};
    image.attributes["alt"] = text_of(image);
    const bool is_share = attribute_of(node, "width").ends_with('%');
    // A page is about 640 pixels wide.
    const std::size_t percent =
        is_share ? number_in(node, "width", 100) : number_in(node, "width", 640) * 100 / 640;
    if (percent > 0) image.attributes["width"] = fmt::format("{}%", percent);
    return image;
  }

  void add_link(const std::string& address, Elements content, Elements& inlines) {
    const std::string scheme = lower_case(address.substr(0, address.find(':')));
    if (is_one_of(scheme, " http https mailto ") && scheme.size() < address.size())
      return inlines.push_back({"a", std::move(content), {{"href", address}}});
    if (!address.empty())
      faults_.warn(fmt::format(
          "the link to \"{}\" is shown as text: only http, https and mailto work in a handout",
          head_of(address, 1, 80)));
    append(inlines, std::move(content));
  }

  const Elements& marked_;
  StatementFaults& faults_;
  mutable std::size_t uses_ = 0;
};

}  // namespace

void MarkdownSource::add_element(Element element) {
  text_ += fmt::format("{0}{1}{0}", mark, elements_.size());
  elements_.push_back(std::move(element));
}

Elements MarkdownSource::parse(StatementFaults& faults) const {
  std::string html = "<html><body>";
  const auto collect = [](const char* text, MD_SIZE size, void* data) {
    std::string& all = *static_cast<std::string*>(data);
    if (all.size() <= max_html_bytes) all.append(text, size);
  };
  const std::string markdown = with_tables_mended(text_, faults);
  md_html(markdown.data(), markdown.size(), collect, &html,
          MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_PERMISSIVEURLAUTOLINKS, 0);
  html = with_stray_tags_as_text(html, faults);

  static std::once_flag initialized;
  std::call_once(initialized, xmlInitParser);
  const std::unique_ptr<xmlDoc, void (*)(xmlDoc*)> document(
      html.size() > max_html_bytes
          ? nullptr
          : htmlReadMemory(html.data(), static_cast<int>(html.size()), nullptr, "UTF-8",
                           HTML_PARSE_NONET | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                               HTML_PARSE_IGNORE_ENC),
      xmlFreeDoc);
  if (!document)
    throw UsageError(fmt::format("{}: it makes a page of more than {} MiB", faults.file,
                                 max_html_bytes / mebibyte));
  Elements blocks;
  for (const xmlNode* node = document->children; node != nullptr; node = node->next) {
    if (node->type == XML_ELEMENT_NODE)
      append(blocks, HtmlReader(elements_, faults).blocks_in(node, 0));
  }
  return blocks;
}

}  // namespace judge

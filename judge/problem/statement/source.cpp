#include "judge/problem/statement/source.h"

#include <md4c.h>

#include <algorithm>
#include <functional>
#include <set>

#include "judge/base/text.h"

namespace judge {
namespace {

// For each byte, whether it is code. A block in the language "format" may have formulas.
std::vector<bool> find_code(std::string_view markdown) {
  struct Search {
    std::string_view markdown;
    std::vector<bool> is_code;
    bool is_in_format = false;
  } search{markdown, std::vector<bool>(markdown.size())};
  MD_PARSER parser{};
  parser.flags = MD_FLAG_TABLES | MD_FLAG_NOHTML;
  parser.leave_block = [](MD_BLOCKTYPE /*type*/, void* /*detail*/, void* /*data*/) { return 0; };
  parser.enter_span =
      parser.leave_span = [](MD_SPANTYPE /*type*/, void* /*detail*/, void* /*data*/) { return 0; };
  parser.enter_block = [](MD_BLOCKTYPE type, void* detail, void* data) {
    const MD_ATTRIBUTE language =
        type == MD_BLOCK_CODE ? static_cast<MD_BLOCK_CODE_DETAIL*>(detail)->lang : MD_ATTRIBUTE{};
    static_cast<Search*>(data)->is_in_format =
        std::string_view(language.text, language.size) == "format";
    return 0;
  };
  parser.text = [](MD_TEXTTYPE type, const char* text, MD_SIZE size, void* data) {
    auto& [whole, is_code, is_in_format] = *static_cast<Search*>(data);
    // Line ends and indentation come from md4c's own strings.
    const bool is_ours = !std::less()(text, whole.begin()) && std::less()(text, whole.end());
    if (type == MD_TEXT_CODE && is_ours && !is_in_format)
      std::fill_n(is_code.begin() + (text - whole.begin()), size, true);
    return 0;
  };
  md_parse(markdown.data(), markdown.size(), &parser, &search);
  return std::move(search.is_code);
}

class SourceSplitter {
 public:
  SourceSplitter(std::string_view markdown, StatementFaults& faults)
      : text_(markdown), is_code_(find_code(markdown)), faults_(faults) {
    for (const std::string_view line : lines_of(markdown)) {
      const std::string_view label = footnote_label(line);
      if (!label.empty() && line.substr(label.size() + 3).starts_with(':'))
        footnotes_.insert(label);
    }
  }

  std::vector<SourcePiece> split() {
    while (at_ < text_.size()) {
      const std::string_view rest = text_.substr(at_);
      if (is_code_[at_]) {
        add(Kind::code, rest.substr(0, 1), 1);
      } else if (rest.starts_with("<!--")) {
        skip_comment();
      } else if (rest.starts_with('$')) {
        take_dollars();
      } else if (const std::string_view label = footnote_label(rest); footnotes_.contains(label)) {
        const bool is_note = starts_line() && rest.substr(label.size() + 3).starts_with(':');
        add(is_note ? Kind::footnote : Kind::footnote_mark, label,
            label.size() + (is_note ? 4 : 3));
      } else {
        // An address may have dollars.
        const std::size_t length = rest.starts_with("://")
                                       ? std::min(rest.size(), rest.find_first_of(" \n)>\""))
                                   : rest.starts_with("\\$") || rest.starts_with("\\\\") ? 2
                                                                                         : 1;
        add(Kind::prose, rest.substr(0, length), length);
      }
    }
    return std::move(pieces_);
  }

 private:
  using Kind = SourcePiece::Kind;

  static std::string_view footnote_label(std::string_view text) {
    const std::size_t end =
        text.starts_with("[^") ? text.substr(0, 64).find(']') : std::string::npos;
    return end == std::string::npos ? "" : text.substr(2, end - 2);
  }

  bool starts_line() const { return at_ == 0 || text_[at_ - 1] == '\n'; }
  bool is_digit_at(std::size_t at) const {
    return at < text_.size() && text_[at] >= '0' && text_[at] <= '9';
  }

  void add(Kind kind, std::string_view text, std::size_t length) {
    const bool continues = (kind == Kind::prose || kind == Kind::code) && !pieces_.empty() &&
                           pieces_.back().kind == kind;
    if (!continues) pieces_.push_back({kind, "", line_});
    pieces_.back().text += text;
    advance(length);
  }

  void advance(std::size_t length) {
    for (const std::size_t end = at_ + length; at_ < end; ++at_) {
      if (starts_line()) is_in_quote_ = text_[at_] == '>';
      if (text_[at_] == '\n') ++line_;
    }
  }

  void skip_comment() {
    const std::size_t end = text_.find("-->", at_);
    if (end == std::string::npos) faults_.fail("this comment has no \"-->\" to end it", line_);
    const bool fills_line = starts_line();
    advance((end == std::string::npos ? text_.size() : end + 3) - at_);
    // An empty line in its place would end a table or a paragraph.
    if (fills_line && text_.substr(at_).starts_with('\n')) advance(1);
    pieces_.push_back({Kind::prose, "", line_});
  }

  // Where the same dollars come again in this paragraph, if they do.
  std::size_t find_closing(std::string_view dollars) const {
    for (std::size_t at = at_ + dollars.size(); at < text_.size() && !is_code_[at]; ++at) {
      const std::string_view rest = text_.substr(at);
      if (rest.starts_with(dollars)) return at;
      // Text may have formulas of its own.
      const std::size_t text_end =
          rest.starts_with("\\text{") ? rest.substr(0, 200).find('}') : std::string::npos;
      if (text_end != std::string::npos &&
          std::ranges::count(rest.substr(0, text_end), '$') % 2 == 0) {
        at += text_end;
        continue;
      }
      if (rest.starts_with("\n\n")) break;
      if (rest.starts_with('\\')) ++at;
    }
    return std::string::npos;
  }

  // As in "$5 and $10", or "5$ or so".
  bool is_money(std::string_view inside) const {
    if (inside.find_first_of("\\^_=") != std::string::npos) return false;
    if (is_digit_at(at_ + 1)) return inside.ends_with(' ') || is_digit_at(at_ + inside.size() + 2);
    return is_digit_at(at_ - 1) &&
           (inside.starts_with(' ') || inside.starts_with(',') || inside.starts_with('.'));
  }

  // Two dollars display a formula. Three are how Codeforces writes one.
  void take_dollars() {
    std::string_view dollars = text_.substr(at_, 3);
    dollars = dollars.substr(0, dollars.find_first_not_of('$'));
    const std::size_t start = at_ + dollars.size();
    const std::size_t end = find_closing(dollars);
    const std::string inside(text_.substr(start, end == std::string::npos ? 0 : end - start));
    if (end == std::string::npos || (dollars == "$" && is_money(inside))) {
      if (!is_digit_at(start) && !is_digit_at(at_ - 1))
        faults_.warn("this $ starts no formula; write \\$ for a dollar sign", line_);
      return add(Kind::prose, dollars, dollars.size());
    }
    add(dollars == "$$" ? Kind::displayed_formula : Kind::formula,
        is_in_quote_ ? replace_all(inside, "\n>", "\n") : inside,
        inside.size() + 2 * dollars.size());
  }

  std::string_view text_;
  std::vector<bool> is_code_;
  StatementFaults& faults_;
  std::set<std::string_view> footnotes_;
  std::vector<SourcePiece> pieces_;
  std::size_t at_ = 0;
  std::size_t line_ = 1;
  bool is_in_quote_ = false;
};

}  // namespace

std::vector<SourcePiece> split_source(std::string_view markdown, StatementFaults& faults) {
  return SourceSplitter(markdown, faults).split();
}

}  // namespace judge

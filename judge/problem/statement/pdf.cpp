#include <fmt/format.h>

#include "judge/base/hash.h"
#include "judge/base/text.h"
#include "judge/problem/statement/render.h"
#include "judge/problem/statement/tools.h"

namespace judge {
namespace {

constexpr std::string_view statement_layout =
#include "statement.typ.inc"
    ;

Element rules_page(const Contest& contest, const StatementWords& words) {
  Element page{"rules"};
  Element times{"table"};
  for (const auto& [key, time] :
       {std::pair{"start", contest.start}, {"freeze", contest.freeze}, {"end", contest.end}}) {
    if (time)
      times.children.push_back(
          {"tr",
           {labelled("th", words.at(key)), {"td", {labelled("code", time_text(contest, *time))}}}});
  }
  if (!times.children.empty()) page.children.push_back(std::move(times));
  const std::string& ranking =
      words.at(ranking_names.at(static_cast<std::size_t>(contest.ranking)));
  page.children.push_back(
      labelled("p", replace_all(ranking, "#", std::to_string(contest.penalty_minutes))));
  for (const std::string& rule : contest.rules)
    page.children.push_back(labelled("p", printable(join(words_of(rule), " "))));
  return page;
}

std::string typeset(const Booklet& booklet, bool has_cover, Paper paper, Engine& engine) {
  std::map<std::string, std::string> files{{"main.typ", std::string(statement_layout)}};
  const auto add_picture = [&](const Picture& picture) {
    std::string name = sha256(picture.bytes).substr(0, 16) + "-" + picture.name;
    files[name] = picture.bytes;
    return name;
  };
  const Contest& contest = booklet.contest;
  std::string standard = "a-2b";
  Element document{"document", {}, words_in(booklet.language)};
  for (const Statement* const statement : booklet.statements) {
    if (statement->language == booklet.language) document.attributes = statement->words;
    Element& article = document.children.emplace_back(article_of(*statement, add_picture));
    for (const auto& [key, value] : statement->limits) article.attributes[key] = value;
    if (!statement->pdf.empty()) {
      article.attributes["pdf"] = add_picture({"", "document.pdf", "", statement->pdf});
      article.attributes["pages"] = std::to_string(count_pages(statement->pdf, engine));
      standard = "1.7";  // PDF/A cannot take in another PDF.
    }
    if (has_cover)
      article.attributes["letter"] = contest.problems.at(document.children.size() - 1).letter;
  }
  if (contest.is_described) document.children.push_back(rules_page(contest, document.attributes));
  document.attributes["date"] = contest.date.empty() && contest.start
                                    ? words_of(time_text(contest, *contest.start)).front()
                                    : printable(contest.date);
  document.attributes["title"] =
      contest.title.empty() ? document.attribute("problems") : printable(contest.title);
  document.attributes["lang"] = booklet.language;
  document.attributes["dir"] = is_right_to_left(booklet.language) ? "rtl" : "ltr";
  document.attributes["paper"] = paper == Paper::a4 ? "a4" : "us-letter";
  files["document.xml"] = markup_of(document);
  // In PDF/A, a character that no font has is an error, and not an empty box. It needs a date, and
  // with a fixed one the same statement gives the same bytes.
  return run_typst(files, {"--format=pdf", "--pdf-standard=" + standard, "--creation-timestamp=0"},
                   engine);
}

}  // namespace

std::string pdf_document(const Statement& statement, Paper paper, Engine& engine) {
  return typeset({{statement.title}, statement.language, {&statement}}, false, paper, engine);
}

std::string pdf_booklet(const Booklet& booklet, Paper paper, Engine& engine) {
  return typeset(booklet, true, paper, engine);
}

}  // namespace judge

#include "judge/serve/visit.h"

#include <fmt/format.h>

#include <charconv>

#include "judge/base/text.h"
#include "judge/config/json.h"
#include "judge/report/gradebook/authors_view.h"

namespace judge {
namespace {

bool is_plain_letter(unsigned char letter) { return letter < 0x80 && std::isalnum(letter) != 0; }

// A letter that cannot stand in a path gives way to the problem's number.
std::string name_in_path(const RoundState& state, std::size_t problem) {
  const std::string& letter = state.contest.problems.at(problem).letter;
  return std::ranges::all_of(letter, is_plain_letter) ? letter : fmt::format("_{}", problem + 1);
}

void hide_sample_data(Result& result) {
  for (TestResult& test : result.tests) {
    if (!test.excerpts) continue;
    FailureExcerpts rest = *test.excerpts;
    rest.input = rest.expected = "";
    test.excerpts = std::make_shared<const FailureExcerpts>(std::move(rest));
  }
}

}  // namespace

bool Visit::sees_problems(const RoundState& state) const {
  return is_organiser() || state.schedule().has_started(request.arrived);
}

std::optional<std::string> Visit::parameter(const std::string& name) const {
  for (const std::string& part : words_of(replace_all(request.query, "&", " "))) {
    if (part == name) return "";
    if (part.starts_with(name + "=")) return part.substr(name.size() + 1);
  }
  return std::nullopt;
}

ConfigNode Visit::json() const {
  return parse_json(request.body.empty() ? "{}" : request.body, "the request");
}

std::size_t Visit::problem_named(const RoundState& state, const std::string& name) const {
  if (!sees_problems(state)) throw HttpError(HttpStatus::forbidden, "The round has not started.");
  if (const std::optional<std::size_t> place = state.problem_named(name)) return *place;
  throw HttpError(HttpStatus::not_found,
                  fmt::format("There is no problem \"{}\".", head_of(name, 1, 100)));
}

std::size_t Visit::problem_in_path(const RoundState& state) const {
  for (std::size_t i = 0; i < state.problems.size() && sees_problems(state); ++i) {
    if (name_in_path(state, i) == argument) return i;
  }
  return problem_named(state, argument);
}

const RoundEntry& Visit::entry_in_path(const RoundState& state) const {
  const auto found = state.entries.find(whole_number_in(argument).value_or(0));
  if (found == state.entries.end() || !(is_organiser() || found->second.person == person))
    throw HttpError(HttpStatus::not_found, "You have no such submission.");
  return found->second;
}

JudgedEntry Visit::judged(const RoundEntry& entry) const {
  JudgedEntry all = round.store().judged(entry.id, entry.judgement()->rejudging);
  // No program of the jury's sees one's own input, so only that input can be at fault.
  if (is_organiser() ||
      (entry.purpose == Purpose::own_input && !entry.judgement()->is_machine_fault))
    return all;
  // First, so that not even the few words of a message remain, which a program could forge.
  hide_tests(all.result);
  if (round.read([&](const RoundState& state) {
        const std::optional<std::size_t> place = state.problem_of(entry);
        return !place || state.problems[*place]->hides_sample_data();
      }))
    hide_sample_data(all.result);
  auto labels = std::make_shared<std::vector<TestLabel>>(*all.result.labels);
  for (TestLabel& label : *labels) label.input = label.answer = "";
  all.result = as_its_author_may_see(std::move(all.result));
  all.result.labels = std::move(labels);
  return all;
}

std::optional<std::int64_t> whole_number_in(std::string_view text) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end() || number < 0) return std::nullopt;
  return number;
}

std::string path_of_problem(const RoundState& state, std::size_t problem) {
  return "/problems/" + name_in_path(state, problem);
}

HttpResponse json_response(const nlohmann::ordered_json& fields) {
  nlohmann::ordered_json document{{"format", 1}};
  document.update(fields);
  return {.type = "application/json", .body = json_text(document) + '\n'};
}

std::string plain_file_name(std::string_view name) {
  constexpr std::size_t max_bytes = 100;
  std::string plain(name.substr(name.size() - std::min(name.size(), max_bytes)));
  for (char& letter : plain) {
    if (!is_plain_letter(letter) && letter != '.' && letter != '-') letter = '_';
  }
  return plain.empty() || plain.front() == '.' || plain.front() == '-' ? "_" + plain : plain;
}

HttpResponse download(const std::string& name, std::shared_ptr<const std::string> content) {
  const bool is_pdf = name.ends_with(".pdf");
  return {.type = is_pdf ? "application/pdf" : "application/octet-stream",
          .file = std::move(content),
          .headers = {{"Content-Disposition",
                       fmt::format("{}; filename=\"{}\"", is_pdf ? "inline" : "attachment",
                                   plain_file_name(name))}}};
}

}  // namespace judge

#include <fmt/format.h>
#include <openssl/evp.h>

#include "judge/base/archive.h"
#include "judge/base/text.h"
#include "judge/run/toolchain/gathering.h"
#include "judge/scoring/result_json.h"
#include "judge/serve/access_code.h"
#include "judge/serve/page_parts.h"
#include "judge/serve/routes.h"

namespace judge {
namespace {

constexpr std::int64_t max_input_bytes = mebibyte;

std::string from_base64(const ConfigNode& node) {
  const std::string& text = node.text();
  std::string bytes(text.size(), '\0');
  const int size = EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                                   reinterpret_cast<const unsigned char*>(text.data()),
                                   static_cast<int>(text.size()));
  if (size < 0) node.refuse("expected a file's bytes in base64");
  const int padding = text.ends_with("==") ? 2 : text.ends_with('=') ? 1 : 0;
  bytes.resize(std::max(size - padding, 0));
  return bytes;
}

void require_at_most(const std::string& content, std::int64_t max_bytes, std::string_view what) {
  if (std::ssize(content) > max_bytes)
    throw HttpError(HttpStatus::too_large,
                    fmt::format("The {} is larger than {} KiB.", what, max_bytes / kibibyte));
}

// Where none is named, the file's extension decides.
const Language& language_sent(const ConfigNode& node, const ServedProblem& served) {
  std::vector<std::string> ids;
  for (const Language* const language : served.languages) {
    if (node["language"] ? language->id == lower_case(node["language"].text())
                         : has_extension_of(node["name"].text(), *language))
      return *language;
    ids.push_back(language->id);
  }
  throw UsageError(fmt::format("Choose a language that this problem takes: {}.", join(ids, ", ")));
}

std::string name_of_program(fs::path name, const Language& language, const ServedProblem& served) {
  const std::string usual = served.usual_file_name();
  if (served.needs_file_name() && lower_case(name.stem().native()) == lower_case(usual) &&
      starts_a_file(language))
    name.replace_filename(usual + name.extension().native());
  // In C and C++, a file of any name can define what the tests call.
  if (served.needs_file_name() &&
      (name.empty() ||
       !(language.gcc_like || served.problem.hand_in.tested_stems.contains(name.stem()))))
    throw UsageError("The tests import no file of that name. " +
                     (usual.empty() ? "Give it the name that the problem asks for."
                                    : "Call it " + usual + language.extensions.front() + "."));
  const bool is_tested_header = served.needs_file_name() && is_header(name);
  return is_tested_header || has_extension_of(name, language)
             ? name
             : name.replace_extension(language.extensions.front());
}

Purpose purpose_sent(const ConfigNode& node, const ServedProblem& served) {
  Purpose purpose = node["input"] ? Purpose::own_input : Purpose::score;
  if (node["samples"].boolean()) {
    if (node["input"]) node["input"].refuse("give this or \"samples\", not both");
    purpose = Purpose::samples;
  }
  if (!served.allows(purpose))
    throw UsageError(purpose == Purpose::samples ? "This problem has no samples to run."
                                                 : "This problem takes no input of your own.");
  return purpose;
}

}  // namespace

HttpResponse sign_in(const Visit& visit) {
  const std::string token = token_of(visit.json().at("code").text());
  if (!visit.round.read([&](const RoundState& state) { return state.person_with(token); }))
    throw HttpError(HttpStatus::unauthorized,
                    "Nobody has that code. Check it, or ask the organiser.");
  HttpResponse response = json_response(PageData::object());
  response.headers.push_back(visit.gate.cookie_for(token));
  return response;
}

HttpResponse sign_out(const Visit& visit) {
  HttpResponse response = json_response(PageData::object());
  response.headers.push_back(visit.gate.cookie_for(""));
  return response;
}

HttpResponse list_problems(const Visit& visit) {
  PageData problems = PageData::array();
  visit.round.read([&](const RoundState& state) {
    for (std::size_t i = 0; i < state.problems.size() && visit.sees_problems(state); ++i) {
      const ServedProblem& served = *state.problems[i];
      PageData languages = PageData::array();
      for (const Language* const language : served.languages) languages.push_back(language->id);
      problems.push_back({{"problem", served.problem.id},
                          {"letter", state.contest.problems[i].letter},
                          {"title", served.title},
                          {"languages", std::move(languages)}});
    }
  });
  return json_response({{"problems", std::move(problems)}});
}

HttpResponse take_submission(const Visit& visit) {
  const ConfigNode node = visit.json();
  node.expect_keys({"problem", "language", "code", "file", "name", "samples", "input"});
  const std::shared_ptr<const ServedProblem> served =
      visit.round.read([&](const RoundState& state) {
        return state.problems[visit.problem_named(state, node.at("problem").text())];
      });
  if (node["file"] && node["code"]) node["code"].refuse("give this or \"file\", not both");
  const SentFiles files{node["file"] ? from_base64(node["file"]) : node.at("code").bytes(),
                        node["input"].bytes()};
  const bool takes_outputs = served->suite.task.is_output_only();
  if (takes_outputs && !node["name"])
    throw UsageError("This problem takes a zip of outputs, or one output as a file.");
  if (!takes_outputs && trimmed(files.content).empty())
    throw UsageError("The program is empty. Paste one, or choose a file.");
  require_at_most(files.input, max_input_bytes, "input");

  RoundEntry entry{
      .person = visit.person.value(),
      .problem = served->problem.id,
      .purpose = purpose_sent(node, *served),
      .file_name = node["name"] ? plain_file_name(node["name"].text()) : served->usual_file_name(),
      .arrived = visit.request.arrived};
  if (!takes_outputs && archive_extension(entry.file_name).empty()) {
    require_at_most(files.content, served->problem.hand_in.source_limit_kib * kibibyte, "program");
    const Language& language = language_sent(node, *served);
    entry.language = language.id;
    entry.file_name = name_of_program(entry.file_name, language, *served);
  }
  return json_response({{"id", visit.round.submit(std::move(entry), files)}});
}

HttpResponse describe_submission(const Visit& visit) {
  const auto [entry, counts] = visit.round.read([&](const RoundState& state) {
    const RoundEntry& found = visit.entry_in_path(state);
    return std::pair(found, state.why_it_does_not_count(found).empty());
  });
  PageData fields{{"id", entry.id}, {"status", status_of(entry)}, {"counts", counts}};
  if (entry.judgement() == nullptr) return json_response(fields);
  const JudgedEntry judged = visit.judged(entry);
  fields.update(result_to_json(judged.result));
  if (entry.purpose != Purpose::score) fields["score"] = fields["max_score"] = nullptr;
  if (entry.purpose == Purpose::own_input)
    fields.update({{"output", judged.output}, {"stderr", judged.errors}});
  if (!judged.unused_files.empty()) fields["unused_files"] = judged.unused_files;
  return json_response(fields);
}

HttpResponse describe_scoreboard(const Visit& visit) {
  const auto board = visit.scoreboards.json(visit.round, visit.is_organiser());
  if (!board) throw HttpError(HttpStatus::forbidden, "The organiser has hidden the scoreboard.");
  return {.type = "application/json", .file = board};
}

}  // namespace judge

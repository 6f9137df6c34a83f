#include "judge/formats/writing/draft.h"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/error.h"
#include "judge/base/interrupt.h"
#include "judge/base/saved_text.h"
#include "judge/base/text.h"
#include "judge/formats/common/inlined.h"
#include "judge/formats/common/kit.h"
#include "judge/problem/statement/own_file.h"

namespace judge {

std::string PackageDraft::for_the_user(const std::string& message) const {
  const Origin& origin = problem.origin;
  return origin.unpacked ? replace_all(message, shown(origin.root), origin.argument) : message;
}

void PackageDraft::warn(std::string warning) {
  warning = for_the_user(warning);
  if (std::ranges::count(warnings, warning) == 0) warnings.push_back(std::move(warning));
}

void PackageDraft::leave_out(const std::string& what, const std::string& cause) {
  warn(fmt::format("{} is left out: {}", what, cause));
}

void PackageDraft::refuse(const std::string& cause) const {
  throw UsageError(
      fmt::format("cannot write {} as {}: {}", problem.id, target.name, for_the_user(cause)));
}

void PackageDraft::write(const fs::path& file, std::string_view content) const {
  write_file(root / file, content);
}

void PackageDraft::write_test(std::size_t test, const fs::path& input, const fs::path& answer) {
  throw_if_interrupted();
  save_file(root / input, suite.tests[test].input.open());
  save_file(root / answer, suite.tests[test].answer.open());
  inputs[input] = test;
}

void PackageDraft::write_attachments(const fs::path& folder) {
  const std::map<std::string, fs::path> files = public_files(
      problem,
      [&](const fs::path& file, const std::string& cause) { leave_out(shown(file), cause); });
  std::map<fs::path, int> namesakes;
  for (const auto& [path, file] : files) ++namesakes[file.filename()];
  // Systems hand out single files with plain names. Few have a folder, for templates of
  // code. A file keeps its own name if it can, since others may include it.
  for (const auto& [path, file] : files) {
    const bool is_template =
        target.holds(Feature::attachment_templates) && path.starts_with("templates/");
    const std::string wanted = namesakes.at(file.filename()) == 1 ? file.filename().native() : path;
    const std::string name = is_template ? path : plain_name(wanted);
    if (write_attachment(file, folder / name) && name != path)
      warn(fmt::format("the attachment {} is named {} in the package", path, name));
  }
}

bool PackageDraft::write_attachment(const fs::path& file, const fs::path& name) {
  const fs::path copy = root / name;
  const DataFile content = kit_file(problem, file);
  if (fs::is_regular_file(copy) && read_file(copy) == content.text()) return true;
  if (fs::exists(copy)) {
    leave_out(shown(file), "the package has another " + name.native());
    return false;
  }
  save_file(copy, content.open());
  if ((fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms::none)
    make_executable(copy);
  return true;
}

void PackageDraft::write_interactions(const fs::path& folder) const {
  for (const auto& [name, file] : interactions())
    write(folder / plain_name("sample-" + name + ".interaction"), read_text(file));
}

std::map<std::string, fs::path> PackageDraft::interactions() const {
  std::map<std::string, fs::path> found;
  if (problem.statement.sample_folder.empty()) return found;
  for (const fs::path& file : list_folder(problem.statement.sample_folder)) {
    if (extension_of(file) == ".interaction") found[file.stem()] = own_file(problem, file);
  }
  return found;
}

std::map<std::string, fs::path> PackageDraft::descriptions() const {
  std::map<std::string, fs::path> files;
  for (const TestSpec& test : problem.data.tests) {
    const auto* const input = std::get_if<fs::path>(&test.input);
    if (input == nullptr) continue;
    const fs::path file = fs::path(*input).replace_extension(".desc");
    if (fs::is_regular_file(file) && is_own_file(problem, file)) files[test.name] = file;
  }
  return files;
}

std::string PackageDraft::credits_in_comments(const char* start, const char* end) {
  const Attribution& credits = problem.statement.attribution;
  std::string text;
  const auto add = [&](const std::string& key, const std::string& value) {
    std::string line = printable(key + ": " + value);
    // XML allows no "--" in a comment.
    while (line.find("--") != std::string::npos) line = replace_all(line, "--", "- -");
    if (!value.empty()) text += start + line + end + "\n";
  };
  for (const auto& [role, people] : credits.people) add(role, join(people, ", "));
  for (const auto& [language, people] : credits.translators)
    add("translators (" + language + ")", join(people, ", "));
  add("source", std::string(trimmed(credits.source + " " + credits.source_url)));
  add("license", credits.license);
  add("rights owner", credits.rights_owner);
  add("uuid", credits.uuid);
  if (!text.empty()) warn("the format has no keys for credits, so they are in a comment");
  return text;
}

std::string short_name_of(const std::string& id) { return replace_all(plain_name(id), ".", "_"); }

std::vector<std::size_t> PackageDraft::samples() const {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < suite.tests.size(); ++i) {
    if (suite.tests[i].label.is_sample) found.push_back(i);
  }
  return found;
}

std::vector<std::string> PackageDraft::common_arguments() const {
  return has_arguments_by_test() ? std::vector<std::string>()
                                 : suite.tests[0].checker_options.words();
}

bool PackageDraft::has_arguments_by_test() const {
  return std::ranges::any_of(suite.tests, [&](const TestCase& test) {
    return test.checker_options != suite.tests[0].checker_options;
  });
}

bool PackageDraft::has_validator_arguments() const {
  return std::ranges::any_of(problem.data.tests, [](const TestSpec& test) {
    return test.validator_calls != ValidatorCalls{ValidatorCall{}};
  });
}

}  // namespace judge

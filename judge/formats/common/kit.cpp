#include "judge/formats/common/kit.h"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/archive.h"
#include "judge/base/hash.h"
#include "judge/base/text.h"
#include "judge/problem/statement/own_file.h"
#include "judge/problem/statement/samples.h"
#include "judge/run/toolchain/gathering.h"
#include "judge/run/toolchain/references.h"

namespace judge {
namespace {

using KitPaths = std::map<std::string, fs::path>;

KitPaths attachments_of(const Problem& problem, const KitOmission& omit) {
  KitPaths files;
  for (const fs::path& entry : problem.statement.attachments) {
    const bool is_folder = is_own_file(problem, entry) && fs::is_directory(entry);
    for (const fs::path& file : is_folder ? list_files_below(entry) : std::vector{entry}) {
      if (is_backup(file)) {
        // It may hold an earlier version, with what has since been taken out.
        omit(file, "it is named like an editor's backup");
      } else if (!is_own_file(problem, file) || !fs::is_regular_file(file)) {
        omit(file, "an attachment must be a file in the problem's folder");
      } else if (!files.emplace(file.lexically_relative(entry.parent_path()), file).second) {
        omit(file, "another attachment has its name");
      }
    }
  }
  return files;
}

// A wrong solution may be an attempt to cheat, which includes what it should not.
std::vector<fs::path> right_sources(const Problem& problem) {
  std::vector<fs::path> programs{problem.jury.reference.path};
  for (const Solution& solution : problem.jury.solutions) {
    if (must_pass_every_test(solution)) programs.push_back(solution.program.path);
  }
  std::vector<fs::path> sources;
  for (const fs::path& program : programs) {
    for (const fs::path& file :
         fs::is_directory(program) ? list_files_below(program) : std::vector{program}) {
      if (fs::is_regular_file(file) && problem.origin.may_reach(fs::canonical(file)))
        sources.push_back(file);
    }
  }
  return sources;
}

// A header beside a grader may be the grader's own, with its secrets. An attachment of the same
// name is its public form, and an archive among the attachments may hold one.
void add_needed_headers(const Problem& problem, KitPaths& files, const KitOmission& omit) {
  KitPaths headers;
  for (const auto& [language, included] : problem.hand_in.included_files) {
    for (const auto& [name, file] : included) {
      if (is_header(file)) headers.emplace(name, file);
    }
  }
  for (const auto& [name, file] : files) {
    if (!archive_extension(file).empty()) return;
    std::erase_if(headers, [name = file.filename()](const auto& header) {
      return header.second.filename() == name;
    });
  }
  if (headers.empty()) return;
  std::vector<std::pair<fs::path, fs::path>> unread;  // With their folders in the kit.
  for (const fs::path& source : right_sources(problem)) {
    if (is_header(source) || is_listed(extension_of(source), ".c .cc .cpp .cxx .c++"))
      unread.emplace_back(source, "");
  }
  if (unread.empty()) {
    for (const auto& [name, file] : headers)
      omit(file, "no right solution in C or C++ shows that contestants need it; if so, attach it");
  }
  while (!unread.empty()) {
    const auto [file, folder] = unread.back();
    unread.pop_back();
    for (const FileReference& named : referenced_files(file, read_file(file), file.parent_path())) {
      const auto header = headers.find((folder / named.path).lexically_normal());
      if (header != headers.end() && files.insert(*header).second)
        unread.emplace_back(header->second, fs::path(header->first).parent_path());
    }
  }
}

// This name, or one like it that neither a file nor a folder of the kit starts with.
std::string free_name(const std::map<std::string, DataFile>& kit, const std::string& wanted,
                      const std::vector<std::string>& endings) {
  std::string name = wanted;
  for (int copy = 2; std::ranges::any_of(
           endings, [&](const std::string& ending) { return kit.contains(name + ending); });
       ++copy)
    name = fmt::format("{}-{}", wanted, copy);
  return name;
}

void add_samples(const Problem& problem, const Suite& suite, std::map<std::string, DataFile>& kit) {
  const std::string folder = free_name(kit, "samples", {""}) + "/";
  for (const SampleFiles& sample : find_sample_files(problem, suite)) {
    const std::string name = free_name(kit, folder + sample.name, {".in", ".interaction"});
    if (!sample.interaction.empty()) {
      kit.emplace(name + ".interaction", kit_file(problem, sample.interaction));
      continue;
    }
    // An interactor's input is its secret, and a unit test's is a file with other tests in it.
    const TestCase* const test = suite.task.has_one_output() ? sample.test : nullptr;
    if (test == nullptr && (sample.input.empty() || sample.output.empty())) continue;
    kit.emplace(name + ".in", sample.input.empty() ? test->input : kit_file(problem, sample.input));
    kit.emplace(name + ".ans",
                sample.output.empty() ? test->answer : kit_file(problem, sample.output));
    if (test == nullptr) continue;
    if (!test->arguments.empty())
      kit.emplace(name + ".args", DataFile::holding(shell_line(test->arguments) + "\n"));
    if (test->exit_code != 0)
      kit.emplace(name + ".exit", DataFile::holding(fmt::format("{}\n", test->exit_code)));
    for (const auto& [path, file] : test->files)
      kit.emplace(fmt::format("{}.files/{}", name, path), file);
  }
}

}  // namespace

DataFile kit_file(const Problem& problem, const fs::path& file) {
  const auto derived = problem.build.derived_files.find(file);
  return derived != problem.build.derived_files.end()
             ? DataFile::holding(derived->second)
             : DataFile::at(file, sha256(open_for_reading(file)));
}

std::map<std::string, fs::path> public_files(const Problem& problem, const KitOmission& omit) {
  KitPaths files = attachments_of(problem, omit);
  if (problem.task.unit_tests() != nullptr) return files;
  if (!problem.statement.has_public_stubs) {
    add_needed_headers(problem, files, omit);
    return files;
  }
  for (const auto& [language, included] : problem.hand_in.included_files) {
    const fs::path folder = language == "default" ? "" : language;
    for (const auto& [name, file] : included) files.emplace(folder / name, file);
  }
  return files;
}

std::map<std::string, DataFile> public_samples(const Problem& problem, const Suite& suite) {
  std::map<std::string, DataFile> samples;
  add_samples(problem, suite, samples);
  return samples;
}

std::map<std::string, DataFile> kit_of(const Problem& problem, const Suite& suite,
                                       const KitOmission& omit) {
  std::map<std::string, DataFile> kit;
  for (const auto& [name, file] : public_files(problem, omit))
    kit.emplace(name, kit_file(problem, file));
  add_samples(problem, suite, kit);
  if (!suite.task.is_output_only()) return kit;
  const std::string folder = free_name(kit, "inputs", {""});
  for (const TestCase& test : suite.tests)
    kit.insert_or_assign(fmt::format("{}/{}.in", folder, test.label.name), test.input);
  return kit;
}

std::string zip_of(const std::map<std::string, DataFile>& kit) {
  const TempDir scratch;
  const fs::path folder = scratch.path() / "kit";
  fs::create_directory(folder);
  for (const auto& [name, file] : kit) {
    save_file(folder / name, file.open());
    if (!file.path.empty())
      fs::permissions(folder / name, fs::status(file.path).permissions() & fs::perms::owner_exec,
                      fs::perm_options::add);
  }
  write_zip_of(folder, scratch.path() / "kit.zip");
  return read_file(scratch.path() / "kit.zip");
}

}  // namespace judge

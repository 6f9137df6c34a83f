#include "judge/scoring/batch/plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "judge/base/error.h"
#include "judge/base/hash.h"
#include "judge/base/text.h"
#include "judge/run/sandbox/sandbox.h"
#include "judge/run/sandbox/secrets.h"
#include "judge/run/toolchain/read_paths.h"
#include "judge/scoring/batch/batch.h"
#include "judge/scoring/batch/file_store.h"
#include "judge/scoring/batch/layout.h"
#include "judge/scoring/batch/sealed_file.h"
#include "judge/scoring/batch/stored.h"

namespace judge {
namespace {

using nlohmann::ordered_json;

// A batch stores no others, so it stays the same when judge gains a language.
Languages languages_used_by(const Plan& plan) {
  std::set<std::string> used;
  for (const Tool* tool : plan.suite.task.programs()) used.insert(tool->source.language);
  for (const Submission& submission : plan.found.submissions)
    used.insert(submission.source.language);
  Languages languages = plan.languages;
  std::erase_if(languages, [&](const Language& language) { return !used.contains(language.id); });
  for (Language& language : languages) language.libraries_hash = content_of_libraries(language);
  return languages;
}

Manifest manifest_without_identity(const Plan& plan) {
  Manifest manifest{"",
                    plan.shards,
                    plan.found.submissions.size(),
                    plan.all_tests,
                    plan.suite,
                    languages_used_by(plan)};
  manifest.suite.task = with_hashes_for_content(plan.suite.task);
  return manifest;
}

Entry entry_without_command(const Plan& plan, std::size_t number) {
  Entry entry{number, plan.found.submissions[number], ""};
  entry.submission.source = with_hashes_for_content(std::move(entry.submission.source));
  return entry;
}

void store_files(const FileStore& store, const Plan& plan, Progress& progress) {
  const Suite& suite = plan.suite;
  const Stage stage(progress, "freezing " + suite.problem,
                    suite.tests.size() + plan.found.submissions.size());
  for (const Tool* tool : suite.task.programs()) store.add(tool->source);
  for (const TestCase& test : suite.tests) {
    store.add(test.input);
    store.add(test.answer);
    for (const auto& file : test.files) store.add(file.second);
    stage.advance();
  }
  for (const Submission& submission : plan.found.submissions) {
    store.add(submission.source);
    stage.advance();
  }
}

// Dealt out in turn, because neighbours tend to share a language or an author, and so a cost.
ordered_json entries_of_shard(const Plan& plan, std::size_t shard) {
  ordered_json entries = ordered_json::array();
  for (std::size_t number = shard; number < plan.found.submissions.size(); number += plan.shards) {
    Entry entry = entry_without_command(plan, number);
    entry.command = plan.command_for(entry.submission.source.name);
    entries.push_back(to_stored(entry));
  }
  return entries;
}

void write_lists(const BatchLayout& layout, const Plan& plan) {
  Manifest manifest = manifest_without_identity(plan);
  manifest.batch = identity_of(plan);
  for (std::size_t shard = 0; shard < plan.shards; ++shard) {
    write_file(layout.entries(shard), sealed_text({{"batch", manifest.batch},
                                                   {"shard", shard},
                                                   {"entries", entries_of_shard(plan, shard)}}));
  }
  write_file(layout.ignored(), sealed_text(to_stored(plan.found.ignored)));
  std::string originals;
  for (const fs::path& path : plan.originals) originals += path.native() + '\0';
  write_file(layout.originals(), originals);
  write_file(layout.manifest(), sealed_text(to_stored(manifest)));
}

// Absolute, without links and without a last "/".
fs::path real_place_of(const fs::path& folder) {
  const fs::path place = fs::weakly_canonical(fs::absolute(folder));
  return place.has_filename() ? place : place.parent_path();
}

}  // namespace

std::size_t usual_shards(std::size_t submissions) {
  constexpr std::size_t per_shard = 25;
  return std::clamp<std::size_t>((submissions + per_shard - 1) / per_shard, 1, 1000);
}

std::string identity_of(const Plan& plan) {
  std::vector<std::string> parts{sealed_text(to_stored(manifest_without_identity(plan)))};
  for (std::size_t number = 0; number < plan.found.submissions.size(); ++number)
    parts.push_back(sha256(sealed_text(to_stored(entry_without_command(plan, number)))));
  return key_of(parts);
}

bool is_planned_in(const fs::path& folder, Plan plan) {
  const Batch batch(folder);
  plan.shards = batch.manifest().shards;
  if (identity_of(plan) == batch.manifest().batch) return true;
  Manifest manifest = manifest_without_identity(plan);
  // An earlier release stored the same plan in other words, and with languages that nothing uses.
  for (const Language& used : std::exchange(manifest.languages, batch.manifest().languages)) {
    const auto stored = std::ranges::find(manifest.languages, used.id, &Language::id);
    if (stored == manifest.languages.end()) return false;
    *stored = used;
  }
  manifest.batch = batch.manifest().batch;
  if (to_stored(manifest) != to_stored(batch.manifest())) return false;
  for (std::size_t shard = 0; shard < plan.shards; ++shard) {
    for (Entry& entry : batch.entries(shard)) {
      entry.command.clear();
      if (to_stored(entry) != to_stored(entry_without_command(plan, entry.number))) return false;
    }
  }
  return true;
}

void refuse_changed_batch(const fs::path& folder) {
  throw UsageError(fmt::format(
      "the submissions, tests, libraries or settings have changed since {0} was planned; name a "
      "new folder, or finish it as it was with `judge batch resume {0}`",
      shell_quoted(folder.native())));
}

void require_free_for_batch(const fs::path& folder) {
  if (folder.empty()) throw UsageError("the batch's folder needs a name");
  const fs::path place = real_place_of(folder);
  require_hidden(place);
  if (place == fs::current_path()) {
    throw UsageError("a batch cannot take the place of the current folder; name a new one");
  }
  if (fs::exists(place) && !(fs::is_directory(place) && fs::is_empty(place))) {
    throw UsageError(shown(folder) + " is already in use; a batch needs a new or empty folder");
  }
}

void create_batch_folder(const fs::path& folder,
                         const std::function<void(const BatchLayout&)>& fill) {
  require_free_for_batch(folder);
  const fs::path place = real_place_of(folder);
  fs::create_directories(place.parent_path());
  const TempDir draft(place.parent_path(), ".draft-");
  fill({draft.path()});
  // This fails, rather than replacing it, if the folder has gained content meanwhile.
  if (rename(draft.path().c_str(), place.c_str()) != 0) throw_errno("create " + shown(folder));
}

std::vector<fs::path> originals_of(const BatchLayout& layout) {
  std::vector<fs::path> paths;
  std::istringstream list(fs::exists(layout.originals()) ? read_file(layout.originals()) : "");
  for (std::string path; std::getline(list, path, '\0');) paths.emplace_back(path);
  return paths;
}

void write_batch(const fs::path& folder, const Plan& plan, Progress& progress) {
  create_batch_folder(folder, [&](const BatchLayout& layout) {
    store_files(FileStore(layout.files()), plan, progress);
    write_lists(layout, plan);
  });
}

}  // namespace judge

#include "judge/scoring/batch/batch.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/error.h"
#include "judge/base/interrupt.h"
#include "judge/scoring/batch/sealed_file.h"
#include "judge/scoring/batch/stored.h"
#include "judge/scoring/result_json.h"
#include "judge/scoring/summary.h"

namespace judge {
namespace {

using nlohmann::ordered_json;

BatchLayout layout_of_batch(const fs::path& folder) {
  if (fs::exists(BatchLayout{folder}.course())) {
    throw UsageError(
        fmt::format("{} is a class's, with a batch for each problem; name one, as in {}",
                    shown(folder), shown(BatchLayout{folder}.of_problem("ID"))));
  }
  if (!fs::exists(BatchLayout{folder}.manifest())) {
    throw UsageError(shown(folder) +
                     " is not a batch: it has no manifest.json; `judge batch plan` makes one");
  }
  return {fs::canonical(folder)};
}

}  // namespace

Batch::Batch(const fs::path& folder)
    : layout_(layout_of_batch(folder)),
      store_(layout_.files()),
      manifest_(from_stored<Manifest>(read_sealed(layout_.manifest()))),
      labels_(labels_of(manifest_.suite)) {}

std::vector<Entry> Batch::entries(std::size_t shard) const {
  if (shard >= manifest_.shards) {
    throw UsageError(fmt::format("there is no shard {}; those of {} are 0 to {}", shard,
                                 shown(layout_.root), manifest_.shards - 1));
  }
  const fs::path file = layout_.entries(shard);
  const std::string remedy = "; restore it, or plan the batch again";
  if (!fs::exists(file)) throw ToolError(shown(file) + " is missing" + remedy);
  const ConfigNode list = read_sealed(file);
  if (list["batch"].text() != manifest_.batch || list["shard"].exact_number() != shard) {
    throw ToolError(shown(file) + " belongs to another batch or shard" + remedy);
  }
  std::vector<Entry> found;
  for (const ConfigNode& entry : list["entries"].items())
    found.push_back(from_stored<Entry>(entry));
  return found;
}

std::vector<Entry> Batch::unfinished_entries(std::size_t shard) const {
  std::vector<Entry> found = entries(shard);
  std::erase_if(found, [&](const Entry& entry) { return find_result(entry).has_value(); });
  return found;
}

std::vector<IgnoredFile> Batch::ignored() const {
  return from_stored<std::vector<IgnoredFile>>(read_sealed(layout_.ignored()));
}

Suite Batch::checked_suite() const {
  Suite suite = manifest_.suite;
  for (TestCase& test : suite.tests) {
    test.input = store_.checked_file(test.input.hash);
    test.answer = store_.checked_file(test.answer.hash);
    for (auto& [name, file] : test.files) file = store_.checked_file(file.hash);
  }
  suite.task = suite.task.with_programs([&](Tool tool) {
    tool.source = store_.with_content(std::move(tool.source));
    return tool;
  });
  return suite;
}

Submission Batch::checked_submission(const Entry& entry) const {
  Submission submission = entry.submission;
  submission.source = store_.with_content(std::move(submission.source));
  return submission;
}

fs::path Batch::result_path(const Entry& entry) const {
  return layout_.results(shard_of(entry)) / fmt::format("{}.json", entry.number);
}

std::optional<PublishedResult> Batch::find_result(const Entry& entry) const {
  throw_if_interrupted();
  try {
    const ConfigNode json = read_sealed(result_path(entry));
    if (json["batch"].text() != manifest_.batch || json["number"].exact_number() != entry.number) {
      return std::nullopt;
    }
    return PublishedResult{result_from_json(json.at("result"), labels_),
                           from_stored<Machine>(json.at("machine"))};
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

void Batch::publish(const Entry& entry, const PublishedResult& published) const {
  replace_file(result_path(entry), sealed_text({{"batch", manifest_.batch},
                                                {"number", entry.number},
                                                {"machine", to_stored(published.machine)},
                                                {"result", result_to_json(published.result)}}));
}

}  // namespace judge

#pragma once

#include <optional>

#include "judge/scoring/batch/file_store.h"
#include "judge/scoring/batch/layout.h"
#include "judge/scoring/batch/manifest.h"

namespace judge {

struct PublishedResult {
  Result result;
  Machine machine;
};

// A planned batch. Only its results ever change, and any number of processes may publish those.
class Batch {
 public:
  // Reads the manifest, and nothing else.
  explicit Batch(const fs::path& folder);

  const BatchLayout& layout() const { return layout_; }
  const Manifest& manifest() const { return manifest_; }
  const std::shared_ptr<const std::vector<TestLabel>>& labels() const { return labels_; }
  std::size_t shard_of(const Entry& entry) const { return entry.number % manifest_.shards; }

  std::vector<Entry> entries(std::size_t shard) const;
  std::vector<Entry> unfinished_entries(std::size_t shard) const;
  std::vector<IgnoredFile> ignored() const;

  // Ready for grading, with their files checked.
  Suite checked_suite() const;
  Submission checked_submission(const Entry& entry) const;

  fs::path result_path(const Entry& entry) const;

  // None if it is missing, damaged, or the result of something else.
  std::optional<PublishedResult> find_result(const Entry& entry) const;
  void publish(const Entry& entry, const PublishedResult& published) const;

 private:
  BatchLayout layout_;
  FileStore store_;
  Manifest manifest_;
  std::shared_ptr<const std::vector<TestLabel>> labels_;
};

}  // namespace judge

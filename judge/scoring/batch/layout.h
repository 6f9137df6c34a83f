#pragma once

#include <string>

#include "judge/base/files.h"

namespace judge {

// Where things are in a batch's folder. docs/maintainers.md describes the files.
struct BatchLayout {
  fs::path root;

  fs::path manifest() const { return root / "manifest.json"; }
  fs::path course() const { return root / "course.json"; }
  fs::path of_problem(const std::string& id) const { return root / "problems" / id; }
  fs::path ignored() const { return root / "passed-over.json"; }
  fs::path originals() const { return root / "originals"; }
  fs::path files() const { return root / "files"; }
  fs::path logs() const { return root / "logs"; }
  fs::path job_script() const { return root / "job.sh"; }

  fs::path entries(std::size_t shard) const {
    return root / "shards" / (std::to_string(shard) + ".json");
  }
  fs::path results(std::size_t shard) const { return root / "results" / std::to_string(shard); }
  fs::path log(std::size_t shard) const { return logs() / (std::to_string(shard) + ".log"); }
};

}  // namespace judge

#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "judge/base/saved_text.h"
#include "judge/model/data_file.h"
#include "judge/run/engine/cache_table.h"

namespace judge {

// Reads a problem's data files, and remembers their hashes under their stamps, so that a command
// reads no file that is as it was. Any thread may call it.
class SavedFiles {
 public:
  SavedFiles(Cache& cache, const fs::path& root, const std::string& problem);

  // The file as it is; none if there is no such file.
  std::optional<DataFile> find(const fs::path& file);

  struct Clean {
    DataFile content;       // The file itself if it is clean, or else a copy.
    std::string lookalike;  // As from `find_lookalike`.
  };

  // `earlier_copy` is where a clean copy may be already.
  Clean clean(const fs::path& file, Cleaning cleaning, std::int64_t max_bytes,
              const std::function<std::optional<DataFile>()>& earlier_copy);

 private:
  CacheTable table_;
};

}  // namespace judge

#include "judge/problem/testdata/saved_files.h"

#include <fmt/format.h>

#include "judge/base/error.h"
#include "judge/base/hash.h"

namespace judge {

SavedFiles::SavedFiles(Cache& cache, const fs::path& root, const std::string& problem)
    : table_(cache, key_of({"files", root, problem})) {}

std::optional<DataFile> SavedFiles::find(const fs::path& file) {
  const std::optional<FileStamp> stamp = stamp_of(file);
  if (!stamp) return std::nullopt;
  std::optional<std::vector<std::string>> row = table_.find(file);
  if (!row || row->front() != stamp->text()) {
    if (fs::is_directory(file)) return std::nullopt;
    const bool is_settled = stamp->is_settled();
    row = {stamp->text(), sha256(open_for_reading(file))};
    if (is_settled) table_.put(file, *row);
  }
  return DataFile{file, row->back(), stamp->size, stamp->modified_ns};
}

SavedFiles::Clean SavedFiles::clean(const fs::path& file, Cleaning cleaning, std::int64_t max_bytes,
                                    const std::function<std::optional<DataFile>()>& earlier_copy) {
  const std::optional<DataFile> saved = find(file);
  if (!saved) open_for_reading(file);  // This says what is wrong with it.
  if (saved.value().size > max_bytes)
    throw UsageError(
        fmt::format("{} is too large: the limit is {} MiB", shown(file), max_bytes / mebibyte));

  const std::string key = saved->hash + std::to_string(static_cast<int>(cleaning));
  if (const auto row = table_.find(key)) {
    if (row->front() == saved->hash) return {*saved, row->back()};
    if (const auto copy = earlier_copy(); copy && copy->hash == row->front())
      return {*copy, row->back()};
  }
  if (read_at(saved->open(), 0, 64).starts_with("version https://git-lfs.github.com/spec/"))
    throw UsageError(shown(file) + " is only Git LFS's pointer to a test; run `git lfs pull`");
  const DataFile copy = DataFile::holding(cleaned_copy(file, cleaning));
  saved->open();  // It must not have changed since its hash was taken.
  const std::string lookalike =
      cleaning == Cleaning::white_space ? find_lookalike(copy.open()) : "";
  table_.put(key, {copy.hash, lookalike});
  return {copy.hash == saved->hash ? *saved : copy, lookalike};
}

}  // namespace judge

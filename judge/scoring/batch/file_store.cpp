#include "judge/scoring/batch/file_store.h"

#include "judge/base/error.h"
#include "judge/base/hash.h"
#include "judge/base/interrupt.h"

namespace judge {

void FileStore::add(const DataFile& file) const {
  throw_if_interrupted();
  if (fs::exists(path_of(file.hash))) return;
  save_file(path_of(file.hash), file.open());
  if (sha256(open_for_reading(path_of(file.hash))) != file.hash) {
    throw ToolError(shown(file.path) + " changed while it was copied; run the command again");
  }
}

void FileStore::add(const Source& source) const {
  throw_if_interrupted();
  for (const auto& [name, content] : source.files) {
    const fs::path path = path_of(sha256(content));
    if (!fs::exists(path)) write_file(path, content);
  }
}

DataFile FileStore::checked_file(const std::string& hash) const {
  const FileStamp stamp = stamp_of(open_checked(hash));
  return {path_of(hash), hash, stamp.size, stamp.modified_ns};
}

Source FileStore::with_content(Source source) const {
  for (auto& [name, hash_then_content] : source.files) {
    hash_then_content = read_all(open_checked(hash_then_content));
  }
  return source;
}

// In 256 folders, because shared file systems are slow with 100,000 files in one.
fs::path FileStore::path_of(const std::string& hash) const {
  return folder_ / hash.substr(0, 2) / hash;
}

Fd FileStore::open_checked(const std::string& hash) const {
  throw_if_interrupted();
  const fs::path path = path_of(hash);
  const std::string remedy = "; restore it, or plan the batch again";
  if (!fs::exists(path)) throw ToolError(shown(path) + " is missing" + remedy);
  Fd file = open_for_reading(path);
  if (sha256(file) != hash) throw ToolError(shown(path) + " is damaged" + remedy);
  return file;
}

Source with_hashes_for_content(Source source) {
  for (auto& [name, content] : source.files) content = sha256(content);
  return source;
}

Task<Tool> with_hashes_for_content(const Task<Tool>& task) {
  return task.with_programs([](Tool tool) {
    tool.source = with_hashes_for_content(std::move(tool.source));
    return tool;
  });
}

}  // namespace judge

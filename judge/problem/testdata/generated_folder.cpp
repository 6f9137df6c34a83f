#include "judge/problem/testdata/generated_folder.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <cstdio>

#include "judge/base/error.h"
#include "judge/base/text.h"

namespace judge {
namespace {

// What we wrote, in the format of sha256sum.
constexpr const char* record_name = ".written";
constexpr std::string_view draft_name_prefix = ".generated-draft-of-judge-";

}  // namespace

GeneratedFolder::GeneratedFolder(const fs::path& folder, bool dry_run, SavedFiles& files)
    : folder_(folder.empty() ? folder : fs::weakly_canonical(folder)),
      dry_run_(dry_run),
      files_(files) {
  if (folder.empty()) return;
  constexpr std::size_t hash_length = 64;
  const std::string record =
      fs::is_regular_file(folder_ / record_name) ? read_file(folder_ / record_name) : "";
  for (const std::string_view line : lines_of(record)) {
    if (line.size() <= hash_length + 2) continue;
    const std::string name(line.substr(hash_length + 2));
    if (!name.starts_with('/') && ("/" + name + "/").find("/../") == std::string::npos)
      written_before_[name] = line.substr(0, hash_length);
  }
}

std::optional<DataFile> GeneratedFolder::find(const std::string& name) const {
  return folder_.empty() ? std::nullopt : files_.find(folder_ / name);
}

DataFile GeneratedFolder::want(const std::string& name, const DataFile& content) {
  const std::optional<DataFile> present = find(name);
  std::unique_lock lock(mutex_);
  if (!wanted_.emplace(name, content.hash).second)
    throw UsageError("two tests would be written to " + shown(folder_ / name));
  if (present && present->hash == content.hash) return *present;

  const auto before = written_before_.find(name);
  if (present && (before == written_before_.end() || before->second != present->hash))
    altered_.insert(name);
  drafted_.insert(name);
  const fs::path path = draft_path() / name;
  lock.unlock();
  save_file(path, content.open());
  return DataFile::at(path, content.hash);
}

void GeneratedFolder::relocate(DataFile& file) const {
  if (published_draft_.empty() || !is_within(file.path, published_draft_)) return;
  file.path = folder_ / fs::path(file.path).lexically_relative(published_draft_);
}

std::vector<fs::path> GeneratedFolder::strangers_files() const {
  std::vector<fs::path> files = list_files_below(folder_);
  std::erase_if(files, [&](const fs::path& file) {
    const std::string name = file.lexically_relative(folder_);
    return wanted_.contains(name) || written_before_.contains(name);
  });
  return files;
}

bool GeneratedFolder::publish(const std::function<bool(const std::string& name)>& is_ours) {
  if (drafted_.empty() && wanted_ == written_before_) return false;
  for (const std::string& name : drafted_) {
    const bool is_in_the_way =
        fs::is_directory(folder_ / name) ||
        (altered_.contains(name) && !written_before_.contains(name) && !is_ours(name));
    if (is_in_the_way) {
      throw UsageError(
          fmt::format("{} was not written by judge, but a test needs its name; move it",
                      shown(folder_ / name)));
    }
  }
  std::string record;
  for (const auto& [name, hash] : wanted_) record += fmt::format("{}  {}\n", hash, name);
  write_file(draft_path() / record_name, record);
  drafted_.insert(record_name);

  const std::set<std::string> outdated = outdated_files();
  if (!swap_with_draft(outdated)) {
    // NFS, for one, cannot swap folders. If this is cut short, the next run finds and mends the
    // mix.
    for (const std::string& name : outdated) fs::remove(folder_ / name);
    for (const std::string& name : drafted_) {
      fs::create_directories((folder_ / name).parent_path());
      fs::rename(draft_->path() / name, folder_ / name);
    }
  }
  published_draft_ = std::exchange(draft_, nullptr)->path();
  return true;
}

fs::path GeneratedFolder::draft_path() {
  if (!draft_ && dry_run_) draft_ = std::make_shared<TempDir>();
  if (!draft_) draft_ = std::make_shared<TempDir>(folder_.parent_path(), draft_name_prefix);
  return draft_->path();
}

// One that the user has edited since has become theirs.
std::set<std::string> GeneratedFolder::outdated_files() const {
  std::set<std::string> outdated;
  for (const auto& [name, hash] : written_before_) {
    if (!wanted_.contains(name) && find(name).value_or(DataFile{}).hash == hash)
      outdated.insert(name);
  }
  return outdated;
}

bool GeneratedFolder::swap_with_draft(const std::set<std::string>& outdated) const {
  const fs::path& draft = draft_->path();
  const bool exists = fs::exists(folder_);
  fs::permissions(draft, fs::status(exists ? folder_ : folder_.parent_path()).permissions());
  if (!exists) return rename(draft.c_str(), folder_.c_str()) == 0;

  for (const auto& entry : fs::recursive_directory_iterator(folder_)) {
    const std::string name = entry.path().lexically_relative(folder_);
    if (fs::is_directory(entry.symlink_status())) {
      fs::create_directory(draft / name, entry.path());
    } else if (!drafted_.contains(name) && !outdated.contains(name) &&
               link(entry.path().c_str(), (draft / name).c_str()) != 0) {
      return false;
    }
  }
  return renameat2(AT_FDCWD, draft.c_str(), AT_FDCWD, folder_.c_str(), RENAME_EXCHANGE) == 0;
}

}  // namespace judge

#include "judge/base/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>

#include "judge/base/error.h"

namespace judge {
namespace {

Fd create_file(const fs::path& path) {
  if (path.has_parent_path()) fs::create_directories(path.parent_path());
  Fd file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!file) throw_errno("write " + shown(path));
  return file;
}

void write_all(const Fd& file, std::string_view content, const fs::path& path) {
  while (!content.empty()) {
    const ssize_t written = write(file.get(), content.data(), content.size());
    if (written < 0) throw_errno("write " + shown(path));
    content.remove_prefix(static_cast<std::size_t>(written));
  }
}

bool send_content(const Fd& from, const Fd& to) {
  off_t offset = 0;
  ssize_t sent = 0;
  do {
    sent = sendfile(to.get(), from.get(), &offset, 64 * mebibyte);
  } while (sent > 0);
  return sent == 0;
}

}  // namespace

Fd open_for_reading(const fs::path& path) {
  // Without O_NONBLOCK, opening a named pipe would wait for ever.
  Fd file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status {};
  if (!file || fstat(file.get(), &status) != 0) {
    const std::string cause = std::generic_category().message(errno);
    throw UnreadableFileError(fmt::format("cannot read {}: {}", shown(path), cause));
  }
  if (!S_ISREG(status.st_mode)) throw UsageError(shown(path) + " is not a regular file");
  return file;
}

std::string read_file(const fs::path& path, std::int64_t max_bytes) {
  const Fd file = open_for_reading(path);
  const std::int64_t size = size_of(file);
  if (size > max_bytes) {
    throw UsageError(fmt::format("{} is too large: {} KiB, and the limit is {} KiB", shown(path),
                                 (size + kibibyte - 1) / kibibyte, max_bytes / kibibyte));
  }
  return read_at(file, 0, size);
}

std::string read_at(const Fd& file, std::int64_t offset, std::int64_t count) {
  std::string bytes(static_cast<std::size_t>(count), '\0');
  std::int64_t filled = 0;
  while (filled < count) {
    const ssize_t got = pread(file.get(), bytes.data() + filled, count - filled, offset + filled);
    if (got < 0) throw_errno("read a file");
    if (got == 0) break;
    filled += got;
  }
  bytes.resize(static_cast<std::size_t>(filled));
  return bytes;
}

std::string read_all(const Fd& file) { return read_at(file, 0, size_of(file)); }

std::int64_t size_of(const Fd& file) { return stamp_of(file).size; }

void rewind(const Fd& file) {
  if (lseek(file.get(), 0, SEEK_SET) != 0) throw_errno("rewind a file");
}

bool is_stream(const fs::path& path) {
  return is_within(path, "/dev/fd") || is_within(path, "/proc/self/fd") ||
         path.parent_path() == "/dev" || (fs::exists(path) && !fs::is_regular_file(path));
}

void write_file(const fs::path& path, std::string_view content) {
  write_all(create_file(path), content, path);
}

void replace_file(const fs::path& path, std::string_view content) {
  replace_file(path, [&](const fs::path& draft) { write_all(create_file(draft), content, path); });
}

void replace_file(const fs::path& path, const std::function<void(const fs::path& draft)>& write) {
  if (is_stream(path)) {
    const TempDir folder;
    write(folder.path() / "draft");
    const Fd stream(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    if (!stream) throw_errno("write " + shown(path));
    return write_all(stream, read_file(folder.path() / "draft"), path);
  }
  const fs::path target = fs::weakly_canonical(fs::absolute(path));
  fs::create_directories(target.parent_path());
  const TempDir folder(target.parent_path(), ".draft-");
  const fs::path draft = folder.path() / "draft";
  const Fd file = create_file(draft);
  write(draft);
  if (fs::exists(target)) fs::permissions(draft, fs::status(target).permissions());
  if (fsync(file.get()) != 0 || rename(draft.c_str(), target.c_str()) != 0) {
    throw_errno("write " + shown(path));
  }
}

void append(const Fd& file, std::string_view content) { write_all(file, content, "a file"); }

void copy_content(const Fd& from, const Fd& to) {
  if (!send_content(from, to)) throw_errno("copy a file");
}

void save_file(const fs::path& path, const Fd& content) {
  if (!send_content(content, create_file(path))) throw_errno("write " + shown(path));
}

Fd memory_file(std::string_view content) {
  Fd file(memfd_create("judge", MFD_CLOEXEC | MFD_ALLOW_SEALING));
  if (!file) throw_errno("create a file in memory");
  if (!content.empty()) {
    write_all(file, content, "a file in memory");
    rewind(file);
  }
  return file;
}

Fd sealed_copy(const Fd& original) {
  Fd copy = memory_file();
  copy_content(original, copy);
  if (fcntl(copy.get(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK) != 0) {
    throw_errno("seal a file in memory");
  }
  rewind(copy);
  return copy;
}

std::string FileStamp::text() const {
  return fmt::format("{}:{}:{}:{}", size, modified_ns, changed_ns, inode);
}

std::optional<FileStamp> stamp_of(const fs::path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return FileStamp::from(status);
}

FileStamp stamp_of(const Fd& file) {
  struct stat status {};
  if (fstat(file.get(), &status) != 0) throw_errno("inspect a file");
  return FileStamp::from(status);
}

}  // namespace judge

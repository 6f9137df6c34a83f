#include "judge/review/repository.h"

#include <fmt/format.h>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/run/sandbox/child.h"

namespace judge {
namespace {

constexpr std::chrono::seconds git_patience{120};
constexpr std::int64_t bytes_in_one_read = 32 * mebibyte;

OutsideResult run_git(const fs::path& folder, const std::vector<std::string>& arguments,
                      std::string_view input = {}) {
  // A checked-out branch can make a folder look like a bare repository, with its own configuration.
  std::vector<std::string> command{"git",
                                   "-C",
                                   folder,
                                   "-c",
                                   "safe.bareRepository=explicit",
                                   "--literal-pathspecs",
                                   "--no-replace-objects"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return run_outside(command, git_patience, OnInterrupt::stop, input);
}

std::string git_output(const fs::path& folder, const std::vector<std::string>& arguments,
                       std::string_view input = {}) {
  OutsideResult result = run_git(folder, arguments, input);
  if (result.status != 0)
    throw UsageError(
        fmt::format("git {} failed: {}", arguments.front(), tail_of(result.errors, 10, 2000)));
  return std::move(result.output);
}

fs::path git_path(const fs::path& folder, const std::string& option) {
  std::string line = git_output(folder, {"rev-parse", option});
  if (line.ends_with('\n')) line.pop_back();
  return fs::canonical(folder / line);
}

std::string advice_on_history(const fs::path& root) {
  const bool is_shallow = git_output(root, {"rev-parse", "--is-shallow-repository"}) == "true\n";
  return is_shallow ? "; this clone is shallow, so run `git fetch --unshallow`, or raise the "
                      "workflow's fetch-depth"
                    : "";
}

}  // namespace

Repository::Repository(const fs::path& folder)
    : root_(git_path(folder, "--show-toplevel")),
      git_folder_(git_path(root_, "--git-common-dir")) {}

std::string Repository::commit_named(const std::string& revision) const {
  const OutsideResult found = run_git(
      root_, {"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"});
  if (found.status != 0 || revision.starts_with('^')) {
    throw UsageError(fmt::format("this repository has no branch or commit \"{}\"{}", revision,
                                 advice_on_history(root_)));
  }
  return std::string(trimmed(found.output));
}

std::string Repository::merge_base(const std::string& base, const std::string& head) const {
  const OutsideResult found = run_git(root_, {"merge-base", base, head});
  if (found.status != 0)
    throw UsageError("the base and the head have no commit in common" + advice_on_history(root_));
  return std::string(trimmed(found.output));
}

GitFiles Repository::files(const std::string& commit, const fs::path& path) const {
  const std::string listing =
      git_output(root_, {"ls-tree", "-r", "-l", "-z", commit, "--", path.empty() ? "." : path});
  GitFiles files;
  // Each entry is "MODE TYPE OBJECT SIZE\tPATH\0".
  for (std::size_t start = 0; start < listing.size(); start = listing.find('\0', start) + 1) {
    const std::size_t tab = listing.find('\t', start);
    const std::vector<std::string> fields = words_of(listing.substr(start, tab - start));
    using enum GitFile::Kind;
    const GitFile file{fields.at(1) == "commit" ? submodule
                       : fields[0] == "120000"  ? link
                                                : regular,
                       fields.at(2), std::strtoll(fields.at(3).c_str(), nullptr, 10)};
    const std::string name = &listing.at(tab + 1);
    if (!files.emplace(name, file).second)
      throw UsageError(fmt::format("the commit {} has two files named {}", commit, name));
  }
  return files;
}

void Repository::read(const GitFiles& files,
                      const std::function<void(const std::string&, std::string_view)>& take) const {
  for (auto next = files.begin(); next != files.end();) {
    std::vector<const GitFiles::value_type*> asked;
    std::string objects;
    for (std::int64_t bytes = 0; next != files.end() && bytes < bytes_in_one_read; ++next) {
      if (next->second.kind == GitFile::Kind::submodule) continue;
      asked.push_back(&*next);
      objects += next->second.object + "\n";
      bytes += next->second.size;
    }
    const std::string output = git_output(root_, {"cat-file", "--batch"}, objects);
    std::string_view rest = output;
    for (const auto* const entry : asked) {
      const auto& [path, file] = *entry;
      const std::string header = fmt::format("{} blob {}\n", file.object, file.size);
      if (!rest.starts_with(header)) throw UsageError("git cannot find the content of " + path);
      take(path, rest.substr(header.size(), file.size));
      rest = rest.substr(header.size() + file.size + 1);
    }
  }
}

std::optional<fs::path> Repository::large_file_behind(std::string_view content) const {
  constexpr std::string_view start = "version https://git-lfs.github.com/spec/v1\noid sha256:";
  if (content.size() > kibibyte || !content.starts_with(start)) return std::nullopt;
  const std::string_view hash = content.substr(start.size(), 64);
  if (hash.size() < 64 || hash.find_first_not_of("0123456789abcdef") != std::string_view::npos)
    return std::nullopt;
  return git_folder_ / "lfs/objects" / hash.substr(0, 2) / hash.substr(2, 2) / hash;
}

}  // namespace judge

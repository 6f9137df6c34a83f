#include "judge/run/sandbox/lender.h"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/error.h"
#include "judge/base/installation.h"
#include "judge/base/text.h"
#include "judge/run/sandbox/other_users.h"
#include "judge/run/sandbox/system_paths.h"

namespace judge {
namespace {

// A compiler, a few tools and a few submissions take turns on one runner.
constexpr std::size_t max_loans = 16;
constexpr fs::perms open_to_all{0755};

}  // namespace

Lender::Lender(fs::path folder) : folder_(std::move(folder)) {
  const fs::path temporary = folder_.parent_path();
  if (barrier_to_others(temporary)) {
    throw ToolError(fmt::format("other users cannot reach TMPDIR, {}; unset it, or name another",
                                temporary.native()));
  }
  const fs::perms mode = fs::status(temporary).permissions();
  if ((mode & (fs::perms::others_write | fs::perms::sticky_bit)) == fs::perms::others_write) {
    throw ToolError(fmt::format("any user could replace judge's temporary files; run `chmod +t {}`",
                                shell_quoted(temporary.native())));
  }
}

Command Lender::lend(Command command) {
  std::vector<std::string> needed = command.cached;
  for (const std::string& path : command.readable) {
    if (known_open_.contains(path) || is_of_own_process(path)) continue;
    if (is_in_libexec(path)) {
      needed.push_back(path);
    } else {
      require_open_to_others(path);
      known_open_.insert(path);
    }
  }
  for (const std::string& path : needed) require_copy(path);
  for (Loan& loan : loans_) {
    const bool is_needed = std::ranges::count(needed, loan.original) > 0;
    if (std::exchange(loan.is_open, is_needed) != is_needed)
      fs::permissions(loan.prefix, is_needed ? open_to_all : fs::perms::owner_all);
  }
  for (auto* words : {&command.arguments, &command.environment}) {
    for (std::string& word : *words) word = redirected(std::move(word));
  }
  return command;
}

void Lender::require_copy(const std::string& original) {
  if (const auto kept = std::ranges::find(loans_, original, &Loan::original); kept != loans_.end())
    return loans_.splice(loans_.begin(), loans_, kept);
  if (loans_.size() == max_loans) {
    fs::remove_all(loans_.back().prefix);
    loans_.pop_back();
  }
  Loan loan{original, folder_ / fmt::format("lent-{}", ++copies_made_)};
  const fs::path copy = loan.prefix + original;
  fs::create_directories(copy.parent_path());
  fs::permissions(loan.prefix, fs::perms::owner_all);
  fs::copy(original, copy, fs::copy_options::recursive);
  for (const fs::path& path : fs::recursive_directory_iterator(loan.prefix))
    fs::permissions(path, open_to_all);
  loans_.push_front(std::move(loan));
}

std::string Lender::redirected(std::string text) const {
  for (const Loan& loan : loans_) {
    if (loan.is_open)
      text = replace_all(std::move(text), loan.original, loan.prefix + loan.original);
  }
  return text;
}

void Lender::redirect_links(const fs::path& folder) const {
  std::vector<fs::path> links;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_symlink()) links.push_back(entry);
  }
  for (const fs::path& link : links) {
    const std::string target = redirected(fs::read_symlink(link));
    fs::remove(link);
    fs::create_symlink(target, link);
  }
}

void Lender::restore_paths(const Fd& errors) const {
  std::string text = read_all(errors);
  const std::size_t size = text.size();
  for (const Loan& loan : loans_) {
    if (loan.is_open) text = replace_all(std::move(text), loan.prefix + "/", "/");
  }
  if (text.size() == size) return;
  if (ftruncate(errors.get(), 0) != 0) throw_errno("rewrite a program's errors");
  rewind(errors);
  append(errors, text);
}

}  // namespace judge

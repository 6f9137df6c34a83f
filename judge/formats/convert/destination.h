#pragma once

#include <optional>

#include "judge/base/files.h"
#include "judge/model/problem.h"

namespace judge {

inline constexpr const char* listing_name = "judge-export.txt";

// Where an export goes: a folder or a zip. It replaces only an earlier export that nobody has
// changed, which it knows by the list of files that each export holds.
class Destination {
 public:
  // A UsageError if something else is there.
  explicit Destination(const fs::path& path);

  bool is_zip() const { return is_zip_; }
  std::string name() const { return is_zip_ ? path_.stem() : path_.filename(); }

  // A UsageError if writing here would change the problem itself.
  void require_apart_from(const Problem& problem) const;

  // A new folder to write the package in, which goes away unless it is published. A zip holds that
  // folder, or else its files at the top.
  fs::path make_draft(bool zips_folder);
  void publish();

 private:
  void require_replaceable() const;
  void require_earlier_export(const fs::path& folder) const;
  void replace_folder(const fs::path& draft, const std::string& listing) const;

  std::string shown_;
  bool is_zip_;
  bool zips_folder_ = false;
  fs::path path_;
  std::optional<TempDir> scratch_;
};

}  // namespace judge

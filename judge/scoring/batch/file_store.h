#pragma once

#include <string>

#include "judge/model/source.h"
#include "judge/model/suite.h"

namespace judge {

// A batch's tests and sources, each kept once under its SHA-256. A file is checked whenever it is
// taken out; a missing or damaged one is a ToolError.
class FileStore {
 public:
  explicit FileStore(fs::path folder) : folder_(std::move(folder)) {}

  void add(const DataFile& file) const;
  void add(const Source& source) const;

  DataFile checked_file(const std::string& hash) const;

  // The reverse of `with_hashes_for_content`.
  Source with_content(Source source) const;

 private:
  fs::path path_of(const std::string& hash) const;
  Fd open_checked(const std::string& hash) const;

  fs::path folder_;
};

// The form in which a batch lists a source.
Source with_hashes_for_content(Source source);
Task<Tool> with_hashes_for_content(const Task<Tool>& task);

}  // namespace judge

#pragma once

#include <map>
#include <set>
#include <span>

#include "judge/course/download.h"

// Many students' files side by side, of which some may be parts of others.
namespace judge {

inline constexpr std::string_view name_gaps = "_-. ";

// What a file's name says, as "ann_sum.c" does, or "ann.c" where only one problem can be meant.
struct LooseFile {
  const FolderEntry* entry = nullptr;
  std::string owner;
  std::string problem{};  // Empty unless it may be a student's program.
  int version = 0;
  bool names_problem = false;
};

// What one program includes, imports or calls among the files beside it.
struct Helpers {
  std::map<const FolderEntry*, std::string> files;  // With the names that its code expects.
  std::set<std::string> doubts;                     // Why marks that it loses may be unjust.
  std::set<std::string> open_questions;             // Why any marks that it gets may be.
};

// For each program that uses any. It never gets what may be a classmate's.
std::map<const FolderEntry*, Helpers> find_helpers(std::span<const LooseFile> files,
                                                   const Languages& languages);

}  // namespace judge

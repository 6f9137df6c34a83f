#pragma once

#include <set>
#include <string>
#include <vector>

#include "judge/model/problem.h"

namespace judge {

// Which problem a file or a folder is named after. It also knows the problems that are not being
// graded, so that their files earn no marks on another.
class ProblemNames {
 public:
  void add(const Problem& problem, bool is_graded, const std::string& letter = "");

  // The teacher's own choice of files, from --match. An unknown id is a UsageError.
  void choose(const std::string& id, const std::string& pattern);

  // All of these give ids, and several only if the name is ambiguous.

  // The whole name is an id, a title or a letter, in any case and with any gaps.
  std::vector<std::string> named_by(std::string_view name) const;
  // It names a problem only as its letter, which says little: many call every program a.cpp.
  bool is_letter(std::string_view name) const;
  // Whole words of the name are, as in "ann_sum". Failing that, a capital at its end may be a
  // letter, as in "ann_B".
  struct Mentions {
    std::vector<std::string> ids;
    std::vector<std::string> other_words;
  };
  Mentions mentions_in(std::string_view name) const;
  std::vector<std::string> mentioned_in(std::string_view name) const {
    return mentions_in(name).ids;
  }
  // One of the paths fits a pattern of the configuration, or one of `choose`.
  std::vector<std::string> configured_for(const std::vector<std::string>& paths) const;
  std::vector<std::string> chosen_for(const std::vector<std::string>& paths) const;

  // Those of `choose` that have fitted no path so far, as "PROBLEM=GLOB".
  std::vector<std::string> unused_choices() const;

  bool is_graded(const std::string& id) const;

  // The id if just one problem is being graded; otherwise empty.
  std::string only_graded() const;

 private:
  struct Names {
    std::string id;
    bool is_graded = false;
    std::vector<std::string> keys;
    std::vector<std::string> configured;
    std::vector<std::string> chosen{};
    std::string letter{};  // As a key.
  };

  std::vector<std::string> with_key(const std::string& key) const;
  std::string with_letter(const std::string& key) const;  // Empty if none has it.
  std::vector<std::string> fitting(std::vector<std::string> Names::*patterns,
                                   const std::vector<std::string>& paths) const;

  std::vector<Names> problems_;
  mutable std::set<std::string> used_patterns_;
};

}  // namespace judge

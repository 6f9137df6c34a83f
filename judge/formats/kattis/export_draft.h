#pragma once

#include <set>
#include <string>
#include <vector>

#include "judge/formats/kattis/export.h"

// The parts of `write_package`.
namespace judge {

// A package that is being written.
struct PackageDraft {
  const Problem& problem;
  const Suite& suite;
  PackageFormat format;
  fs::path root;
  bool gives_credit = false;  // The checker may accept an output for a part of its points.
  bool is_scoring = false;
  std::vector<std::string> warnings{};

  bool is_legacy() const { return format == PackageFormat::legacy; }
  [[noreturn]] void refuse(const std::string& cause) const;
};

void write_test_data(PackageDraft& draft);
void write_statement(PackageDraft& draft);
void write_tools(PackageDraft& draft, const std::vector<Tool>& validators);
void write_solutions(PackageDraft& draft, const std::vector<ExportedSolution>& solutions);

// Whether the checker's or interactor's own code has one of these texts. Its library, comments and
// white space are left out.
bool judges_mention(const Suite& suite, const std::vector<std::string>& texts);

// Whether the checker or interactor has a call or a file name that gives partial credit.
bool may_give_credit(const Suite& suite);

// Whether the scoring is other than 100 points for passing every test.
bool needs_scoring(const Suite& suite);

// The name with "_" for each character that the format forbids.
std::string plain_name(std::string name);

// A plain name that is not yet in `taken`, and is added to it.
std::string unique_name(const std::string& wanted, std::set<std::string>& taken);

}  // namespace judge

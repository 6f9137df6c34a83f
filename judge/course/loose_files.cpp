#include "judge/course/loose_files.h"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/interrupt.h"
#include "judge/base/text.h"
#include "judge/course/code_facts.h"
#include "judge/run/toolchain/gathering.h"
#include "judge/run/toolchain/languages.h"
#include "judge/run/toolchain/references.h"

namespace judge {
namespace {

// Each way to read a name as someone's: "ann_add" may be ann's, add's or ann_add's.
std::vector<std::string> possible_owners(const std::string& file) {
  const std::string stem = lower_case(fs::path(file).stem().native());
  std::vector owners{stem};
  for (std::size_t gap = 0; (gap = stem.find_first_of(name_gaps, gap)) < stem.size(); ++gap)
    owners.insert(owners.end(), {stem.substr(0, gap), stem.substr(gap + 1)});
  return owners;
}

bool bears_name_of(const LooseFile& file, const LooseFile& program) {
  return std::ranges::count(possible_owners(file.entry->name), lower_case(program.owner)) > 0;
}

class HelperFinder {
 public:
  HelperFinder(std::span<const LooseFile> files, const Languages& languages)
      : languages_(languages) {
    for (const LooseFile& file : files) {
      const bool is_source = language_of_entry(*file.entry, languages).has_value();
      if (!file.problem.empty()) owners_.insert(lower_case(file.owner));
      if (is_source ? file.names_problem : !is_header(file.entry->name)) continue;
      by_name_.emplace(lower_case(name_of(file)), &file);
      if (!is_source || facts_of(file).starts) continue;
      for (const std::string_view name : facts_of(file).defined) definers_.emplace(name, &file);
    }
  }

  Helpers helpers_of(const LooseFile& program) {
    Helpers helpers;
    if (!by_name_.empty()) follow(program, program, helpers);
    return helpers;
  }

 private:
  std::string name_of(const LooseFile& file) const {
    return source_name_of(file.entry->name, languages_);
  }

  const CodeFacts& facts_of(const LooseFile& file) {
    if (const auto known = facts_.find(&file); known != facts_.end()) return known->second;
    const std::optional<std::string> language = language_of_entry(*file.entry, languages_);
    const bool is_script = language && starts_a_file(language_named(*language, languages_));
    return facts_.try_emplace(&file, file.entry->path, name_of(file), is_script).first->second;
  }

  // Whoever gathered the files may have put the author's name before each.
  const LooseFile* file_named(const std::string& name, const LooseFile& program) const {
    for (const std::string& start : {program.owner + "_", program.owner + "-", std::string()}) {
      if (const auto found = by_name_.find(lower_case(start + name)); found != by_name_.end())
        return found->second;
    }
    return nullptr;
  }

  void follow(const LooseFile& file, const LooseFile& program, Helpers& helpers) {
    const CodeFacts& facts = facts_of(file);
    for (const FileReference& reference : referenced_files(name_of(file), facts.text, ".")) {
      const std::string name = fs::path(reference.path).lexically_normal();
      if (const LooseFile* const other = file_named(name, program); other && reference.looks_beside)
        use(*other, name, program, helpers);
    }
    for (const std::string_view word : facts.words) {
      const auto [first, last] = definers_.equal_range(word);
      if (first == last || facts.defined.contains(word) || facts_of(program).defined.contains(word))
        continue;
      const auto own =
          std::find_if(first, last, [&](auto& one) { return bears_name_of(*one.second, program); });
      // A solution that a stub calls has no main function, and neither have its classmates'.
      if (own == last && !facts_of(program).starts) continue;
      const LooseFile& other = *(own != last ? own : first)->second;
      if (language_of_entry(*other.entry, languages_) ==
          language_of_entry(*program.entry, languages_))
        use(other, name_of(other), program, helpers);
    }
  }

  void use(const LooseFile& file, const std::string& name, const LooseFile& program,
           Helpers& helpers) {
    if (&file == &program || helpers.files.contains(file.entry)) return;
    if (!bears_name_of(file, program)) {
      helpers.doubts.insert(
          fmt::format("{0} uses {1}, which is not named as theirs; if it is, rename it {2}_{1}",
                      program.entry->name, file.entry->name, program.owner));
      const auto is_student = [&](const std::string& one) { return owners_.contains(one); };
      if (std::ranges::any_of(possible_owners(file.entry->name), is_student)) return;
    }
    if (!program.names_problem && !file.problem.empty() && facts_of(file).starts) {
      helpers.open_questions.insert(fmt::format(
          "{} uses {}, which may be a classmate's; if it is theirs, put both in a folder {}",
          program.entry->name, file.entry->name, program.owner));
    }
    helpers.files[file.entry] = name;
    follow(file, program, helpers);
  }

  const Languages& languages_;
  std::set<std::string> owners_;
  std::map<std::string, const LooseFile*> by_name_;  // Those that may be parts of others.
  std::multimap<std::string_view, const LooseFile*> definers_;  // Of those, the ones without main.
  std::map<const LooseFile*, CodeFacts> facts_;
};

}  // namespace

std::map<const FolderEntry*, Helpers> find_helpers(std::span<const LooseFile> files,
                                                   const Languages& languages) {
  HelperFinder finder(files, languages);
  std::map<const FolderEntry*, Helpers> found;
  for (const LooseFile& file : files) {
    throw_if_interrupted();
    if (file.problem.empty()) continue;
    Helpers helpers = finder.helpers_of(file);
    if (!helpers.files.empty() || !helpers.doubts.empty()) found[file.entry] = std::move(helpers);
  }
  return found;
}

}  // namespace judge

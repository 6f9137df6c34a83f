#include "judge/course/student_file.h"

#include "judge/base/text.h"
#include "judge/run/toolchain/languages.h"

namespace judge {
namespace {

struct NameReading {
  Versioned versioned;
  std::vector<std::string> problems;
  bool is_aside = false;
};

// Canvas adds "-2" to any name that it has seen before. Elsewhere that needs a problem before it.
NameReading read_name(const std::string& name, bool is_from_canvas, const ProblemNames& problems) {
  static const std::set<std::string> aside{"backup",   "bak",  "draft", "old",     "starter",
                                           "template", "test", "tests", "unittest"};
  const Versioned plain = split_version(name, false);
  const Versioned dashed = split_version(plain.name, true);
  NameReading reading{plain, problems.named_by(plain.name)};
  if (dashed.name != plain.name && reading.problems != std::vector{plain.name}) {
    // With the problems "sum" and "sum2", "sum-2" names both.
    const std::vector<std::string> more = problems.named_by(split_version(dashed.name, false).name);
    if (reading.problems.empty() && (is_from_canvas || !more.empty()))
      reading.versioned = {split_version(dashed.name, false).name, plain.version + dashed.version};
    reading.problems.insert(reading.problems.end(), more.begin(), more.end());
  }
  if (!reading.problems.empty()) return reading;
  const ProblemNames::Mentions mentions = problems.mentions_in(reading.versioned.name);
  reading.problems = mentions.ids;
  reading.is_aside = std::ranges::any_of(
      mentions.other_words, [](const std::string& word) { return aside.contains(word); });
  return reading;
}

}  // namespace

StudentFile describe_file(const HandInFile& file, const ProblemNames& problems,
                          const Languages& languages) {
  using enum StudentFile::Basis;
  StudentFile described{file.entry,
                        file.delivery,
                        file.relative,
                        {},
                        source_name_of(file.relative.filename(), languages)};
  described.language = language_of_entry(*file.entry, languages).value_or("");
  described.is_script =
      !described.language.empty() && starts_a_file(language_named(described.language, languages));
  const auto read_part = [&](const std::string& name) {
    NameReading reading =
        read_name(name, file.delivery.upload > 0 && described.parts.empty(), problems);
    described.parts.push_back(reading.versioned);
    described.path /= reading.versioned.name;
    return reading;
  };
  for (const fs::path& part : file.relative.parent_path()) {
    const NameReading reading = read_part(part);
    if (reading.problems.size() == 1) described.folders_problem = reading.problems.front();
    described.is_in_aside_folder |= reading.is_aside;
  }
  const NameReading own = read_part(described.own_name.stem());
  described.path += described.own_name.extension();

  const auto decide = [&](std::vector<std::string> ids, StudentFile::Basis basis) {
    if (ids.empty() || described.basis != none) return;
    described.problems = std::move(ids);
    described.basis = basis;
  };
  decide(problems.chosen_for({described.path, described.path.filename(), file.relative,
                              file.relative.filename(), file.entry->shown}),
         choice);
  const bool is_placed = !file.problem.empty();
  if (is_placed) decide({file.problem}, name);
  decide(problems.configured_for({described.path, described.path.filename()}), name);
  described.is_aside = own.is_aside && !is_placed && described.basis != choice;
  described.has_problems_name = is_placed || !problems.named_by(own.versioned.name).empty();
  if (!described.folders_problem.empty() && problems.is_letter(own.versioned.name)) {
    decide({described.folders_problem}, folder);
  } else if (described.folders_problem.empty() || described.has_problems_name) {
    decide(own.problems, name);
  } else {
    // "sum/max_ann.c" may be for either.
    std::vector ids{described.folders_problem};
    std::ranges::remove_copy(own.problems, std::back_inserter(ids), described.folders_problem);
    decide(std::move(ids), folder);
  }
  return described;
}

bool replaces(const StudentFile& later, const StudentFile& earlier) {
  if (later.delivery.order() != earlier.delivery.order())
    return later.delivery.order() > earlier.delivery.order();
  for (std::size_t i = 0; i < std::min(later.parts.size(), earlier.parts.size()); ++i) {
    if (lower_case(later.parts[i].name) != lower_case(earlier.parts[i].name)) return false;
    // If Canvas's numbers for the uploads say otherwise, we do not know.
    if (later.parts[i].version != earlier.parts[i].version)
      return later.parts[i].version > earlier.parts[i].version &&
             later.delivery.upload >= earlier.delivery.upload;
  }
  return later.path == earlier.path && later.delivery.upload > earlier.delivery.upload;
}

}  // namespace judge

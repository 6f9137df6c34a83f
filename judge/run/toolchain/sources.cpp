#include "judge/run/toolchain/sources.h"

#include <algorithm>

#include "judge/base/hash.h"
#include "judge/base/text.h"
#include "judge/run/toolchain/entry_point.h"
#include "judge/run/toolchain/gathering.h"
#include "judge/run/toolchain/languages.h"
#include "judge/run/toolchain/references.h"
#include "judge/run/toolchain/rules.h"

namespace judge {
namespace {

constexpr std::int64_t max_own_source_bytes = 64 * mebibyte;

// Which headers are a submission's own: those beside it, and those in subfolders that hold no
// source file, and so are nobody else's.
class OwnHeaders {
 public:
  OwnHeaders(const fs::path& submission, const Languages& languages)
      : is_folder_(fs::is_directory(submission)),
        home_(is_folder_ ? submission : submission.parent_path()),
        languages_(languages) {}

  bool contain(const fs::path& header) {
    if (!is_within(header, home_)) return false;
    if (is_folder_ || header.parent_path() == home_) return true;
    const fs::path subfolder = home_ / *header.lexically_relative(home_).begin();
    const auto [known, is_new] = is_free_.try_emplace(subfolder);
    if (is_new) known->second = !holds_source(subfolder);
    return known->second;
  }

 private:
  bool holds_source(const fs::path& folder) const {
    const std::vector<fs::path> files = list_files_below(folder);
    return std::any_of(files.begin(), files.end(), [&](const fs::path& file) {
      return language_of({file}, languages_).has_value();
    });
  }

  bool is_folder_;
  fs::path home_;
  const Languages& languages_;
  std::map<fs::path, bool> is_free_;
};

// The stub knows the submission by one name, and no file of the submission may start in its place.
void connect_stub(Source& source, const Language& language) {
  std::vector<fs::path> stubs;
  for (const std::string& unit : source.units) {
    if (source.is_included(unit)) stubs.emplace_back(unit);
  }
  narrow(stubs, [](const fs::path& stub) {
    return std::set<std::string>{"main", "grader", "stub"}.contains(
        lower_case(stub.stem().native()));
  });
  source.entry = uses_placeholder(language.run, "{class}") ? stubs.front().stem() : stubs.front();
}

void rename_lone_unit(Source& source, const std::string& stem, const Language& language) {
  if (source.units.size() != 1 || stem.empty()) return;
  auto file = source.files.extract(source.units.front());
  source.units.front() = file.key() =
      fs::path(file.key()).replace_filename(stem + language.extensions.front());
  source.files.insert(std::move(file));
}

// Null if the problem adds none.
const std::map<std::string, fs::path>* files_added_in(const Language& language,
                                                      const HandInRules& hand_in) {
  auto found = hand_in.included_files.find(language.id);
  if (found == hand_in.included_files.end()) found = hand_in.included_files.find("default");
  return found != hand_in.included_files.end() ? &found->second : nullptr;
}

void add_included_files(Source& source, const SourceRules& problem, const Languages& languages) {
  const Language& language = language_named(source.language, languages);
  const auto* const included = files_added_in(language, problem.hand_in);
  if (included == nullptr) return;
  const bool has_stubs = !problem.hand_in.solution_stem.empty();
  rename_lone_unit(source, problem.hand_in.solution_stem, language);

  std::vector<fs::path> units(source.units.begin(), source.units.end());
  narrow(units, [](const fs::path& unit) { return lower_case(unit.stem().native()) == "main"; });
  narrow(units, [](const fs::path& unit) { return !unit.has_parent_path(); });
  const fs::path beside_main = units.front().parent_path();
  for (const auto& [relative, file] : *included) {
    const std::string name = beside_main / relative;
    const bool is_stub = language_of({file}, languages) || extension_of(file) == ".pas";
    if (has_stubs && is_stub && !has_extension_of(file, language)) continue;
    const auto derived = problem.build.derived_files.find(file);
    source.files[name] = derived != problem.build.derived_files.end()
                             ? derived->second
                             : read_file(file, max_own_source_bytes);
    source.included.push_back(name);
    if (!has_extension_of(file, language)) continue;
    std::erase(source.units, name);
    source.units.push_back(name);
  }
  if (has_stubs) connect_stub(source, language);
}

// The tests replace the author's copies of them. One of them starts the program.
void add_unit_tests(Source& source, const SourceRules& problem, const Language& language) {
  rename_lone_unit(source, problem.hand_in.solution_stem, language);
  const auto& given = problem.hand_in.included_files.at("default");
  const auto is_replaced = [&](const fs::path& file) {
    const bool is_in_package = file.extension() == ".py" && file.has_parent_path() &&
                               problem.hand_in.tested_stems.contains(file.parent_path().filename());
    return (given.contains(file.filename()) && !is_in_package) || file.filename() == "conftest.py";
  };
  std::erase_if(source.units,
                [&](const std::string& unit) { return is_replaced(unit) || is_header(unit); });
  std::erase_if(source.files, [&](const auto& file) { return is_replaced(file.first); });
  std::vector<fs::path> own;
  own.reserve(source.files.size());
  for (const auto& file : source.files) own.emplace_back(file.first);
  narrow(own,
         [&](const fs::path& file) { return problem.hand_in.tested_stems.contains(file.stem()); });
  narrow(own, is_header);
  narrow(own, [](const fs::path& file) { return !file.has_parent_path(); });
  const fs::path folder = own.empty() ? "" : folder_of_tests(own.front(), problem.hand_in);

  source.entry.clear();
  // Of two definitions the linker takes the first, which must not be that of a leftover file.
  std::stable_partition(source.units.begin(), source.units.end(), [&](const fs::path& unit) {
    return problem.hand_in.tested_stems.contains(unit.stem());
  });
  for (const auto& [relative, file] : given) {
    const std::string name = folder / relative;
    source.files[name] = read_file(file, max_own_source_bytes);
    source.included.push_back(name);
    std::erase(source.units, name);
    if (!has_extension_of(file, language) &&
        !(language.gcc_like && is_listed(extension_of(file), ".c .cpp .cc .cxx")))
      continue;
    source.units.push_back(name);
    if (starts_a_file(language) && !fs::path(relative).has_parent_path()) source.entry = name;
  }
}

SolutionRules rules_for(const Language& language, const HandInRules& hand_in) {
  SolutionRules rules = hand_in.build;
  if (!language.gcc_like) rules.flags.clear();
  if (const auto own = hand_in.flags.find(language.id); own != hand_in.flags.end())
    rules.flags = own->second;
  return rules;
}

// Headers alone are C++ to GoogleTest, and a Makefile's folder may also hold scripts.
std::string language_by_rules(const fs::path& path, const SolutionRules& rules,
                              const Languages& languages) {
  if (rules.framework != Framework::googletest && rules.made_program.empty()) return "";
  bool has_source = false;
  for (const fs::path& file : fs::is_directory(path) ? list_files_below(path) : std::vector{path}) {
    const std::optional<std::string> id = language_of({file}, languages);
    has_source |= id.has_value();
    if (id && !rules.made_program.empty() &&
        obstacle_to(rules, language_named(*id, languages)).empty())
      return *id;
  }
  return has_source || !rules.made_program.empty() ? ""
                                                   : language_of({"a.cpp"}, languages).value_or("");
}

enum class Role { tool, solution };

Source load(const ProgramPath& program, const SourceRules& problem, const Languages& languages,
            GatheringRules rules, Role role) {
  rules.may_be_headers =
      role == Role::solution && problem.hand_in.build.framework == Framework::googletest;
  ProgramPath known = program;
  if (role == Role::solution && program.language.empty())
    known.language = language_by_rules(program.path, problem.hand_in.build, languages);
  if (const auto id = role == Role::solution ? language_of(known, languages) : std::nullopt) {
    known.language = *id;  // So that its folder is not searched again.
    rules.is_for_make = is_built_by_make(problem.hand_in.build, language_named(*id, languages));
  }
  Source source = gather_source(known, languages, rules);
  source.is_trusted = rules.is_trusted;
  source.rules = problem.build.rules;
  const Language& language = language_named(source.language, languages);
  source.entry = program.entry;
  if (role == Role::solution) {
    source.macros = problem.hand_in.macros;
    source.rules.solution = rules_for(language, problem.hand_in);
    if (const std::string obstacle = obstacle_to(problem.hand_in, language); !obstacle.empty())
      throw UsageError(obstacle);
    if (problem.hand_in.build.framework != Framework::none) {
      add_unit_tests(source, problem, language);
    } else {
      add_included_files(source, problem, languages);
    }
  }
  put_main_file_first(source, language,
                      fs::is_directory(program.path) ? problem.id : program.path.stem().native(),
                      problem.functions);
  return source;
}

GatheringRules rules_for_own(const SourceRules& problem) {
  const auto may_read = [&problem](const fs::path& file) {
    return problem.origin.may_reach(fs::canonical(file)) ||
           (problem.origin.is_trusted && is_header(fs::canonical(file)));
  };
  return {max_own_source_bytes,      problem.build.include_dirs,  may_read,
          problem.origin.is_trusted, problem.build.derived_files, problem.build.passed_over};
}

bool has_any(const std::string& code, const std::vector<std::string>& texts) {
  return std::any_of(texts.begin(), texts.end(),
                     [&](const std::string& text) { return code.find(text) != std::string::npos; });
}

}  // namespace

fs::path folder_of_tests(const fs::path& tested, const HandInRules& hand_in) {
  fs::path folder = tested.parent_path();
  while (tested.extension() == ".py" && folder.filename() != tested.stem() &&
         hand_in.tested_stems.contains(folder.filename()))
    folder = folder.parent_path();
  return folder;
}

std::string obstacle_to(const HandInRules& hand_in, const Language& language) {
  const auto* const stubs = files_added_in(language, hand_in);
  const auto fits = [&](const auto& stub) { return has_extension_of(stub.second, language); };
  if (hand_in.build.framework == Framework::none && !hand_in.solution_stem.empty() &&
      stubs != nullptr && std::ranges::none_of(*stubs, fits))
    return fmt::format("this problem has no stub for {}", language.id);
  return obstacle_to(hand_in.build, language);
}

Source load_own_source(const ProgramPath& program, const SourceRules& problem,
                       const Languages& languages) {
  ProgramPath tool = program;
  tool.language = language_of_tool(program, languages).value_or(program.language);
  Origin origin = problem.origin;
  if (program.surroundings) origin.boundary = program.surroundings->boundary;
  const SourceRules rules{problem.id, origin, problem.build, problem.hand_in};
  return load(tool, rules, languages, rules_for_own(rules), Role::tool);
}

Tool tool_of(Source source) {
  Tool tool{std::move(source)};
  std::string code;  // Without comments and white space.
  for (const auto& [path, text] : tool.source.files) {
    const fs::path name = fs::path(path).filename();
    for (const CodeToken& token : code_tokens(text, syntax_of(name))) code += token.text;
    if (text.find("testlib.h") == std::string::npos) continue;
    for (const FileReference& header : referenced_files(name, text, ".")) {
      if (fs::path(header.path).filename() == "testlib.h") tool.protocol = Protocol::testlib;
    }
  }
  // Only a shell script names an option without quotes; elsewhere, --report is a decrement.
  const auto takes = [&](const std::string& option) {
    return has_any(code, {'"' + option + '"', '\'' + option + '\''}) ||
           (tool.source.language == script_language && has_any(code, {option}));
  };
  tool.reports_stats = takes("--report");
  tool.composes = takes("--compose");
  return tool;
}

Tool load_tool(const ProgramPath& program, const SourceRules& problem, const Languages& languages) {
  Tool tool = tool_of(load_own_source(program, problem, languages));
  const auto is_testlib = [](const auto& file) {
    return fs::path(file.first).filename() == "testlib.h";
  };
  if (!problem.origin.workspace && tool.protocol == Protocol::testlib &&
      std::ranges::none_of(tool.source.files, is_testlib) &&
      !fs::exists("/usr/include/testlib.h") && !fs::exists("/usr/local/include/testlib.h")) {
    throw UsageError(tool.source.name +
                     " needs testlib.h, which its package lacks; get that file from the testlib "
                     "project, and set JUDGE_TESTLIB to its path");
  }
  tool.protocol = program.protocol.value_or(tool.protocol);
  tool.credit = program.credit;
  if (!program.surroundings) return tool;
  for (const auto& [name, file] : program.surroundings->files)
    tool.working_files[name] = DataFile::at(file, sha256(open_for_reading(file)));
  return tool;
}

Source load_solution(const ProgramPath& program, const SourceRules& problem,
                     const Languages& languages) {
  return load(program, problem, languages, rules_for_own(problem), Role::solution);
}

Source load_strangers_source(const ProgramPath& program, const SourceRules& problem,
                             const Languages& languages) {
  ProgramPath real = program;
  real.path = fs::canonical(program.path);
  // Solutions kept in the project may share headers across it, as they do under `judge verify`.
  const bool is_in_project =
      !problem.origin.solutions_dir.empty() && is_within(real.path, problem.origin.solutions_dir);
  OwnHeaders own_headers(real.path, languages);
  const auto may_read = [&](const fs::path& file) {
    return is_header(file) && fs::canonical(file) == file &&
           (is_in_project ? problem.origin.may_reach(file) : own_headers.contain(file));
  };
  GatheringRules rules = is_in_project ? rules_for_own(problem) : GatheringRules{};
  rules.max_bytes = problem.hand_in.source_limit_kib * kibibyte;
  rules.may_read = may_read;
  rules.is_trusted = false;
  return load(real, problem, languages, rules, Role::solution);
}

std::string hash_of(const Source& source) {
  std::vector<std::string> parts{source.language, join(source.units, "\n"),
                                 join(source.include_dirs, "\n")};
  for (const auto& [name, text] : source.files) parts.insert(parts.end(), {name, sha256(text)});
  if (!source.macros.empty()) parts.push_back(key_of(source.macros));
  return key_of(parts);
}

}  // namespace judge

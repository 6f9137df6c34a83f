#include "judge/problem/testdata/test_maker.h"

#include <fmt/format.h>

#include <algorithm>
#include <variant>

#include "judge/base/hash.h"
#include "judge/base/saved_text.h"
#include "judge/base/text.h"
#include "judge/problem/compose/composition.h"
#include "judge/run/toolchain/sources.h"

namespace judge {
namespace {

// Enough to tell two versions apart, and short enough to read.
std::string short_hash_of(const Source& source) { return hash_of(source).substr(0, 16); }

// Far more than a submission gets, so that a slow reference shows as TLE rather than as no data.
Limits reference_limits(const Problem& problem) {
  const Limits& tools = problem.limits.tools;
  return {std::max(tools.time_s, 2 * problem.limits.run.time_s),
          std::max(tools.memory_mib, problem.limits.run.memory_mib),
          std::max(tools.output_mib, problem.limits.run.output_mib)};
}

// Names the test in a tool's failure.
template <typename Step>
auto on_test(const std::string& name, const Step& step) {
  try {
    return step();
  } catch (const ToolError& error) {
    throw ToolError(fmt::format("on {}: {}", name, error.what()));
  }
}

void require_hash(const std::string& expected, const DataFile& file, const std::string& what) {
  if (!expected.empty() && expected != file.hash)
    throw DataError(what +
                    " does not have the SHA-256 that its problem lists, so it is not the author's");
}

// Sets `answer` if the generator wrote one too.
DataFile generated_input(const Recipe& recipe, const ActionResult& run, DataFile& answer) {
  const auto written = [&](const std::string& name) {
    return run.files.contains(name) ? &run.files.at(name) : nullptr;
  };
  const auto refuse = [&](const std::string& fault) {
    throw ToolError(fmt::format("{}: `{}` {}", recipe.place, recipe_text(recipe), fault));
  };
  if (!recipe.output_file.empty()) {
    if (written(recipe.output_file) == nullptr) refuse("wrote no " + recipe.output_file);
    return run.files.at(recipe.output_file);
  }
  const std::string& stem = recipe.optional_files;
  if (stem.empty()) return run.output;
  if (const DataFile* const file = written(stem + ".ans")) answer = *file;
  if (const DataFile* const file = written(stem + ".yaml")) {
    const std::string text = file->text();
    if (text.find("args") != std::string::npos || text.find("_flags") != std::string::npos)
      refuse("wrote arguments for its test, which judge needs beforehand; give them in the recipe");
  }
  if (const DataFile* const file = written(stem + ".in")) return *file;
  if (run.output.size == 0) refuse(fmt::format("printed nothing, and wrote no {}.in", stem));
  return run.output;
}

// Much quicker than lexically_relative, which would take longer than all else for a known test.
std::string below(const fs::path& root, const fs::path& file) {
  if (!file.native().starts_with(root.native())) return file.lexically_relative(root);
  return file.native().substr(root.native().size() + (root.native().ends_with('/') ? 0 : 1));
}

}  // namespace

std::string hash_of_extras(const TestCase& test) {
  if (test.arguments.empty() && test.files.empty() && test.exit_code == 0) return "";
  std::string text = fmt::format("{} {}", test.exit_code, shell_line(test.arguments));
  for (const auto& [name, file] : test.files)
    text += fmt::format("\n{} {}", file.hash, shell_quoted(name));
  return sha256(text);
}

TestMaker::TestMaker(Engine& engine, const Problem& problem, const Suite& suite,
                     const ProblemTools& tools, SavedFiles& files, GeneratedFolder& folder,
                     Options options)
    : actions_(engine.actions),
      cache_(engine.cache),
      problem_(problem),
      files_(files),
      folder_(folder),
      options_(options),
      validators_(
          engine, problem,
          options.validates || std::ranges::any_of(problem.data.recipes, &Recipe::is_composed)
              ? tools.validators
              : std::vector<Tool>{}),
      has_validator_(!tools.validators.empty()),
      has_best_answers_(problem.origin.workspace && fs::exists(problem.origin.workspace->best())) {
  if (tools.reference || !tools.solutions.empty() || has_best_answers_)
    runner_.emplace(engine, suite);
  for (const auto& [path, source] : tools.solutions)
    solutions_.emplace(path, engine.build_tool(source));
  if (tools.reference) {
    reference_ = engine.build_tool(*tools.reference);
    reference_hash_ = short_hash_of(*tools.reference);
  }
  for (const auto& [path, tool] : tools.generators)
    generators_.try_emplace(path, Generator(engine, tool, problem.limits.tools),
                            short_hash_of(tool.source));
}

MadeTest TestMaker::make(const TestSpec& spec, Worker& worker) const {
  MadeTest made;
  made.test = {.label = {.name = spec.name, .is_sample = spec.is_sample},
               .arguments = spec.arguments,
               .checker_options = spec.checker_options.value_or(problem_.checker_options),
               .exit_code = spec.exit_code};
  for (const auto& [name, path] : spec.files) made.test.files[name] = files_.find(path).value();
  // A recipe's test is named generated/NAME, and is the file NAME.in in that folder.
  constexpr std::string_view generated = "generated/";
  const bool has_prefix = problem_.origin.workspace && spec.name.starts_with(generated);
  const std::string stem = spec.name.substr(has_prefix ? generated.size() : 0);
  if (problem_.task.unit_tests() != nullptr) {
    made.test.input = DataFile::holding(read_text(std::get<fs::path>(spec.input)));
    made.test.answer = DataFile::holding("");
    made.test.label.input = below(problem_.origin.root, std::get<fs::path>(spec.input));
  } else {
    add_input(spec, stem, made, worker);
    add_answer(spec, stem, made, worker);
  }
  require_hash(spec.input_hash, made.test.input, "the input of " + spec.name);
  require_hash(spec.answer_hash, made.test.answer, "the answer of " + spec.name);
  made.locked.name = printable(spec.name);
  made.locked.input = made.test.input.hash;
  made.locked.answer = made.test.answer.hash;
  made.locked.extras = hash_of_extras(made.test);
  return made;
}

DataFile TestMaker::generate(const Generated& generated, const std::string& stem, MadeTest& made,
                             Worker& worker) const {
  const Recipe& recipe = problem_.data.recipes.at(generated.recipe);
  made.locked.recipe = printable(recipe_text(recipe));
  if (recipe.is_composed()) {
    made.locked.generator = Recipe::composer;
    return compose(recipe, generated.copy > 1 ? seed_of(stem) : 0, worker);
  }
  const Generator& generator = generators_.at(recipe.generator.value().path).first;
  made.locked.generator = generators_.at(recipe.generator.value().path).second;

  const auto run_in = [&](const char* series, const DataFile& likely_output) {
    for (int attempt = 0;; ++attempt) {
      Action action = generator.action(recipe, seed_of(recipe, made.test.label.name) + attempt,
                                       generated.copy > 1);
      action.subject = made.test.label.name;
      action.series = series;
      action.likely_output = likely_output;
      const ActionResult run = actions_.run(action, options_.caching, worker);
      if (run.outcome.exited_with(0)) return generated_input(recipe, run, made.test.answer);
      if (attempt + 1 < recipe.attempts && run.outcome.termination != Termination::cpu_limit)
        continue;
      throw ToolError(fmt::format("{}: recipe {}: {}", recipe.place, recipe.name,
                                  describe_failure(action, run)));
    }
  };
  DataFile input = run_in("first", folder_.find(stem + ".in").value_or(DataFile{}));
  if (!problem_.policy.checks_tests || run_in("second", input).hash == input.hash) return input;
  throw UnsoundTestError(
      fmt::format("{}: recipe {}: `{}` is not repeatable: two runs gave different inputs. "
                  "Take all randomness from the seed.",
                  recipe.place, stem, recipe_text(recipe)));
}

DataFile TestMaker::compose(const Recipe& recipe, std::uint64_t variation, Worker& worker) const {
  const auto refuse = [&](const std::string& complaint) {
    throw UsageError(fmt::format("{}: recipe {}: {}", recipe.place, recipe.name, complaint));
  };
  if (!validators_.can_compose())
    refuse(
        "@compose needs a validator that is written with validator.h, validation.h or testlib.h");
  const std::string key = key_of({"composed", validators_.composer_identity(),
                                  key_of(recipe.arguments), std::to_string(variation)});
  constexpr const char* name = "input";
  if (const auto entry = options_.caching == Caching::reuse ? cache_.find(key) : std::nullopt) {
    DataFile input = DataFile::at(entry->folder / name, entry->hashes.at(name));
    input.pin = entry->pin;
    return input;
  }

  InputPlan plan;
  try {
    plan = parse_plan(recipe.arguments);
  } catch (const UsageError& error) {
    refuse(error.what());
  }
  for (Rule& rule : plan.rules) rule.seed += variation;
  const Compose composer = [&](const std::string& wishes) {
    return validators_.compose(wishes, plan.validator_arguments, worker);
  };
  std::vector<std::size_t> idle;
  const std::optional<InputDraft> draft = compose_input(plan, composer, &idle);
  if (!draft) refuse("the validator gave up on it; perhaps a size is above what it allows");
  if (!idle.empty() && variation == 0) {
    refuse(fmt::format(
        "\"{}\" does not fill what it names. Its names must be read in this input, be of the "
        "shape's kind and follow each other on a line, and their count must come first. The "
        "validator reads: {}",
        recipe.arguments[idle.front()], join(draft.value().names(), ", ")));
  }
  const std::string text = draft.value().text();
  if (!cache_.find(key))
    cache_.store(key, [&](const fs::path& folder) { write_file(folder / name, text); });
  return DataFile::holding(text);
}

DataFile TestMaker::read(const fs::path& file, const std::string& copy_name, bool tidies,
                         std::string* lookalike) const {
  if (const auto derived = problem_.build.derived_files.find(file);
      derived != problem_.build.derived_files.end())
    return DataFile::holding(derived->second);
  const std::int64_t max_mib =
      problem_.policy.tidies_tests ? problem_.limits.tools.output_mib : 1024;
  const SavedFiles::Clean clean =
      files_.clean(file, tidies ? Cleaning::white_space : Cleaning::line_ends, max_mib * mebibyte,
                   [&] { return folder_.find(copy_name); });
  if (lookalike != nullptr && !clean.lookalike.empty())
    *lookalike = shown(file) + ": " + clean.lookalike;
  return clean.content;
}

void TestMaker::add_input(const TestSpec& spec, const std::string& stem, MadeTest& made,
                          Worker& worker) const {
  const std::string name = stem + ".in";
  const fs::path* const saved = std::get_if<fs::path>(&spec.input);
  std::string lookalike;
  ValidatorInput input{saved != nullptr
                           ? read(*saved, name, problem_.policy.tidies(spec.name), &lookalike)
                           : generate(std::get<Generated>(spec.input), stem, made, worker),
                       spec.validator_calls, spec.name, made.test.files};
  const auto untidy = [&] {
    return saved != nullptr ? read(*saved, name, false, nullptr) : input.file;
  };
  Validation validation = on_test(spec.name, [&] {
    return validators_.validate_tidied(input, untidy, Caching::reuse, worker);
  });
  if (!validation.is_legal) {
    const Recipe* const recipe =
        saved != nullptr ? nullptr
                         : &problem_.data.recipes.at(std::get<Generated>(spec.input).recipe);
    made.illegality =
        saved != nullptr
            ? fmt::format("{} is not a legal input: {}", shown(*saved), validation.complaint)
            : fmt::format("{}: recipe {}: `{}` made an illegal input: {}", recipe->place, stem,
                          recipe_text(*recipe), validation.complaint);
    if (!lookalike.empty()) made.illegality += "\n" + lookalike;
    if (problem_.policy.checks_tests) throw DataError(made.illegality);
  }
  if (!has_validator_) made.lookalike = lookalike;
  made.test.stats = std::move(validation.stats);
  made.test.input = std::move(input.file);
  place(made.test.input, saved, name, made.test.label.input, made);
}

void TestMaker::add_answer(const TestSpec& spec, const std::string& stem, MadeTest& made,
                           Worker& worker) const {
  const std::string name = stem + ".ans";
  TestCase& test = made.test;
  if (const auto best = has_best_answers_
                            ? files_.find(problem_.origin.workspace->best_answer(test.input.hash))
                            : std::nullopt) {
    const fs::path file = best->path;
    test.answer = read(file, name, false, nullptr);
    // The answer that the setter gave may have been improved since.
    const bool is_beaten =
        spec.answer &&
        runner_.value()
                .check(test, read(*spec.answer, name, true, nullptr), Caching::reuse, worker)
                .improvement > 0;
    if (!is_beaten) return place(test.answer, &file, name, test.label.answer, made);
  }
  if (!spec.answer) {
    // Unless the generator has written it.
    if (test.answer.hash.empty()) {
      test.answer = folder_.find(name).value_or(DataFile{});
      // Only a conversation or several passes can be judged by an empty answer.
      const bool is_empty = !problem_.task.needs_answers() ||
                            (spec.solution == fs::path() && !problem_.task.has_one_output());
      test.answer = is_empty ? DataFile::holding("") : reference_output(spec, test, worker);
    }
    made.locked.reference = reference_hash_;
    return place(test.answer, nullptr, name, test.label.answer, made);
  }

  std::string lookalike;
  test.answer = read(*spec.answer, name, problem_.policy.tidies_tests, &lookalike);
  place(test.answer, &*spec.answer, name, test.label.answer, made);
  if (!runner_ || !reference_ || !problem_.policy.checks_tests || !problem_.task.has_one_output()) {
    if (made.lookalike.empty()) made.lookalike = lookalike;
    return;
  }
  const CheckerResult said =
      runner_->check(test, reference_output(spec, test, worker), Caching::reuse, worker);
  if (said.verdict == Verdict::accepted) return;
  if (said.verdict == Verdict::judge_error)
    throw ToolError(fmt::format("on {}: {}", spec.name, said.message));
  if (lookalike.empty()) lookalike = made.lookalike;
  throw UnsoundTestError(fmt::format("the reference {} disagrees with {}: {}{}{}",
                                     shown(problem_.jury.reference.path), test.label.answer,
                                     said.message, lookalike.empty() ? "" : "\n", lookalike));
}

DataFile TestMaker::reference_output(const TestSpec& spec, TestCase& test, Worker& worker) const {
  const auto refuse = [&](const char* advice) {
    throw UsageError(
        fmt::format("{}: the test {} has no answer; {}", problem_.id, test.label.name, advice));
  };
  if (spec.solution == fs::path())
    refuse("give it one, since this problem's answers are not outputs");
  const std::optional<Program> program = spec.solution ? solutions_.at(*spec.solution) : reference_;
  if (!runner_ || !program) {
    refuse(problem_.origin.workspace
               ? R"(give it one, or name a "reference" solution in config.json)"
               : "give it one, or add the package's main solution");
  }
  const ActionResult run = on_test(test.label.name, [&] {
    return runner_.value().answer(program.value(), test, reference_limits(problem_),
                                  options_.caching, worker);
  });
  test.reference_ms = run.outcome.cpu_ms;
  test.reference_kib = run.outcome.memory_kib;
  return run.output;
}

// A clean file is used where it is. Anything else goes into the generated folder.
void TestMaker::place(DataFile& file, const fs::path* saved, const std::string& name,
                      std::string& label, MadeTest& made) const {
  label = below(problem_.origin.root, saved != nullptr ? *saved
                                      : problem_.origin.workspace
                                          ? problem_.origin.workspace->generated() / name
                                          : problem_.origin.root / name);
  if (saved != nullptr && file.path == saved->native()) return;
  if (!problem_.origin.workspace && !file.file) return;  // It is in the cache, or short.
  made.generated_files.push_back(name);
  file = folder_.want(name, file);
}

}  // namespace judge

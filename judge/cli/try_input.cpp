#include <fcntl.h>
#include <fmt/format.h>

#include <array>
#include <iostream>

#include "judge/base/error.h"
#include "judge/base/interrupt.h"
#include "judge/base/saved_text.h"
#include "judge/base/text.h"
#include "judge/cli/try_request.h"
#include "judge/formats/common/package_files.h"
#include "judge/problem/testdata/validation.h"
#include "judge/report/diagnosis.h"
#include "judge/report/json.h"
#include "judge/report/terminal_excerpts.h"
#include "judge/run/debug/diagnose.h"
#include "judge/scoring/own_input.h"

namespace judge {
namespace {

constexpr std::int64_t max_typed_input_mib = 1024;

// A stream is saved first, so that it is cleaned as a file is.
DataFile read_own_input(const std::string& path, Progress& progress) {
  if (path != "-" && !fs::is_fifo(path) && !fs::is_character_file(path))
    return DataFile::holding(cleaned_copy(path, Cleaning::line_ends));
  const Fd stream(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (isatty(stream.get()) != 0) progress.inform("Type or paste the input, and then press Ctrl-D.");
  const Fd copy = memory_file();
  std::array<char, 64 * kibibyte> chunk{};
  for (ssize_t count = 0; (count = read(stream.get(), chunk.data(), chunk.size())) != 0;) {
    throw_if_interrupted();
    if (count < 0) throw_errno("read the input");
    append(copy, {chunk.data(), static_cast<std::size_t>(count)});
    if (size_of(copy) > max_typed_input_mib * mebibyte)
      throw UsageError(fmt::format("the input is larger than {} MiB", max_typed_input_mib));
  }
  const TempDir folder;
  save_file(folder.path() / "stdin", copy);
  return DataFile::holding(cleaned_copy(folder.path() / "stdin", Cleaning::line_ends));
}

Suite suite_for_input(Session& session, Problem problem, const TryArguments& arguments) {
  Engine& engine = session.engine();
  if (problem.task.unit_tests() != nullptr && !arguments.problem.empty())
    throw UsageError(problem.id + " has unit tests, which take no input; leave out --input");
  if (arguments.problem.empty()) {
    if (problem.task.unit_tests() != nullptr) {
      problem.task.kind = Standard{};
      problem.hand_in = {};
    }
    problem.data.tests.clear();
    problem.scoring = all_or_nothing(problem);
  }
  Prepared prepared = prepare(problem, engine, {.allows_empty_groups = true, .needs_tests = false});
  const std::string name = arguments.input == "-" ? "stdin" : arguments.input;
  Suite suite =
      with_own_input(prepared.suite, name, read_own_input(arguments.input, session.progress()));
  const Validators validators(engine, problem, prepared.tools.validators);
  const Validation validation = engine.executor.run([&](Worker& worker) {
    return validators.validate({suite.tests.front().input}, Caching::off, worker);
  });
  if (!validation.is_legal)
    session.progress().warn(fmt::format("{} is not a legal input: {}", name, validation.complaint));
  return suite;
}

// The very bytes, unless a person reads them.
void pass_on(std::ostream& stream, int fd, const std::string& text) {
  const bool is_shown = isatty(fd) != 0;
  stream << (is_shown ? printable_lines(text) : text);
  if ((is_shown || fd == STDERR_FILENO) && !text.empty() && !text.ends_with('\n')) stream << '\n';
  stream.flush();
}

// Only the program's output goes to stdout.
void print_own_run(Session& session, const OwnRun& own) {
  pass_on(session.terminal().out, STDOUT_FILENO, own.output);
  pass_on(std::cerr, STDERR_FILENO, own.errors);
  const Result& result = own.result;
  const TestResult& test = result.tests.front();
  Terminal errors = terminal_for(std::cerr, STDERR_FILENO, session.options());
  if (result.verdict == Verdict::accepted) {
    session.progress().inform(
        fmt::format("{} took {} and {} MiB, of {} s and {} MiB", result.submission,
                    time_text(test.cpu_ms), (test.memory_kib + kibibyte - 1) / kibibyte,
                    format_score(result.limits.time_s), result.limits.memory_mib));
  } else {
    errors.out << paint(errors, tone_of(result.verdict), describe(result.verdict)) << '\n';
    if (test.excerpts) write_conversation(errors, *test.excerpts);
    write_excerpt(errors, "cause", test.message.empty() ? result.message : test.message);
  }
  if (test.diagnosis) write_diagnosis(errors, *test.diagnosis);
}

}  // namespace

Exit try_input(Session& session, const TryArguments& arguments, const TriedProgram& tried) {
  const Source& source = tried.submission.source;
  const Suite suite = suite_for_input(session, tried.problem, arguments);
  OwnRun own = run_own_input(session.engine(), suite, tried.submission);
  const Verdict verdict = own.result.verdict;
  // Only the user can tell that an output is wrong, and says so with --debug.
  TestResult& test = own.result.tests.front();
  if (verdict == Verdict::accepted ? arguments.debug : !arguments.no_debug)
    test.diagnosis = diagnose(session.engine(), suite, source, suite.tests.front(), test);
  if (session.options().json) {
    write_json(session.terminal().out, {own.result},
               {{"output", own.output}, {"stderr", own.errors}});
  } else {
    print_own_run(session, own);
  }
  if (verdict == Verdict::judge_error) return Exit::judge_failed;
  return verdict == Verdict::accepted ? Exit::success : Exit::fell_short;
}

}  // namespace judge

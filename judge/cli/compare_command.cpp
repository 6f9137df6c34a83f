#include <fcntl.h>

#include <nlohmann/json.hpp>

#include "judge/base/error.h"
#include "judge/base/saved_text.h"
#include "judge/base/text.h"
#include "judge/cli/commands.h"
#include "judge/cli/session.h"
#include "judge/run/task/checker.h"

namespace judge {
namespace {

struct CompareArguments {
  std::string answer;
  std::string output;
  std::vector<std::string> flags;
};

// Also a pipe, as in `./solve < 1.in | judge compare 1.ans -`.
Fd open_compared(const std::string& path) {
  if (path == "-") return Fd(dup(STDIN_FILENO));
  if (!fs::is_fifo(path) && !fs::is_character_file(path)) return open_text(path);
  Fd stream(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!stream) throw_errno("read " + path);
  return stream;
}

Exit compare_output(Session& session, const CompareArguments& arguments) {
  if (arguments.answer == "-" && arguments.output == "-")
    throw UsageError("only one of the two files can be stdin");
  const Fd answer = open_compared(arguments.answer);
  const CheckerResult checked =
      compare_files(answer, open_compared(arguments.output),
                    CheckerOptions::from_flags(arguments.flags).comparison);
  if (session.options().json) {
    session.print_json({{"verdict", code_of(checked.verdict)}, {"message", checked.message}});
  } else {
    Terminal& terminal = session.terminal();
    terminal.out << paint(terminal, tone_of(checked.verdict), code_of(checked.verdict))
                 << (checked.message.empty() ? "" : "  " + printable(checked.message)) << '\n';
  }
  return checked.verdict == Verdict::accepted ? Exit::success : Exit::fell_short;
}

}  // namespace

CliCommand compare_command() {
  auto arguments = std::make_shared<CompareArguments>();
  return {.name = "compare",
          .summary = "Compare an output with an answer, as the built-in checker does",
          .examples = {"judge compare 1.ans out.txt float_tolerance 1e-9",
                       "./solve < 1.in | judge compare 1.ans -"},
          .parameters = {{"ANSWER", &arguments->answer, "The right answer", "", true},
                         {"OUTPUT", &arguments->output, "The output to check, or - for stdin", "",
                          true},
                         {"FLAG", &arguments->flags,
                          "case_sensitive, space_change_sensitive, float_tolerance E,\n"
                          "float_absolute_tolerance E, float_relative_tolerance E"}},
          .run = [arguments](Session& session) { return compare_output(session, *arguments); }};
}

}  // namespace judge

#include <sys/resource.h>

#include <csignal>
#include <iostream>
#include <nlohmann/json.hpp>

#include "judge/base/error.h"
#include "judge/base/interrupt.h"
#include "judge/cli/commands.h"
#include "judge/cli/each_problem.h"
#include "judge/cli/session.h"
#include "judge/cli/watch.h"
#include "judge/scoring/result_json.h"

namespace judge {
namespace {

// As the help shows them. completion.bash knows a heading by its "For".
std::vector<CommandGroup> all_commands() {
  return {
      {"For contestants", {try_command(), stress_command(), compare_command()}},
      {"For setters, to write a problem",
       {init_command(), new_command(), import_command(), list_command(), gen_command(),
        run_command(), validate_command()}},
      {"For setters, to check it and hand it over",
       {verify_command(), mutate_command(), harden_command(), statement_command(),
        export_command()}},
      {"For teachers and organisers", {grade_command(), serve_command()}},
      {"For maintainers, and graders of many submissions",
       {score_command(), stream_command(), review_command(), batch_command(), diff_command()}},
      {"For everyone", {doctor_command()}},
  };
}

void prepare_process() {
  catch_interrupts();
  // A closed pipe must not end us before we have cleaned up; an ignored SIGCHLD would lose exits.
  signal(SIGPIPE, SIG_IGN);
  signal(SIGCHLD, SIG_DFL);

  // Each worker holds a dozen descriptors.
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = std::max(files.rlim_cur, std::min<rlim_t>(files.rlim_max, 16'384));
  setrlimit(RLIMIT_NOFILE, &files);
}

Exit report_failure(const GlobalOptions& options, Failure failure) {
  // An interrupt makes waiting calls fail, which is no fault of what they waited for.
  if (interrupting_signal() != 0) failure = {"", "interrupted", Exit::interrupted};
  if (failure.code == Exit::interrupted && is_watched()) return failure.code;
  Console(options).fail(failure.message);
  if (options.json) std::cout << json_text(with_failures({{"format", 1}}, {failure}), 2) << '\n';
  return failure.code;
}

Exit run_judge(int argc, char** argv) {
  GlobalOptions options;
  // Known even if the rest of the command line is wrong.
  options.json = std::find(argv, argv + argc, std::string_view("--json")) != argv + argc;
  try {
    const std::vector<CommandGroup> commands = all_commands();
    const CliCommand* const command = parse_command_line(argc, argv, commands, options);
    if (command == nullptr) return Exit::success;
    remove_abandoned_temp_dirs();
    Console console(options);
    Session session(options, console);
    const Exit code = command->run(session);
    if (!std::cout.flush() && errno != EPIPE) throw_errno("write the results");
    return code;
  } catch (const Interrupted&) {
    return report_failure(options, {"", "interrupted", Exit::interrupted});
  } catch (const std::exception&) {
    return report_failure(options, current_failure());
  }
}

}  // namespace
}  // namespace judge

int main(int argc, char** argv) {
  judge::prepare_process();
  return static_cast<int>(judge::run_judge(argc, argv));
}

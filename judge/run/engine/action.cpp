#include "judge/run/engine/action.h"

#include "judge/run/sandbox/communication.h"
#include "judge/run/sandbox/interactive_run.h"

namespace judge {
namespace {

// Fills the runner's scratch folder, and gives the command with its paths there.
Command set_up(const Action& action, Runner& runner) {
  Command command = action.command;
  if (action.files.empty() && action.kept_files.empty()) return command;
  std::int64_t room = action.kept_files.empty() ? 0 : command.limits.output_bytes;
  for (const auto& file : action.files) room += file.second.size + 4 * kibibyte;
  const fs::path& scratch =
      runner.prepare_scratch(action.policy == SandboxPolicy::solution ? room : 0);
  for (const auto& [name, file] : action.files) {
    if (name.ends_with('/')) {
      fs::create_directory(scratch / name);
      fs::permissions(scratch / name, fs::perms::all);
    } else {
      save_file(scratch / name, file.open());
      // A validator's `run` script may start one of them.
      if (action.program.language().id == script_language)
        fs::permissions(scratch / name, fs::perms(0755));
    }
  }
  for (std::string& word : command.arguments) {
    if (word.starts_with(scratch_prefix))
      word = runner.scratch_inside() / word.substr(scratch_prefix.size());
  }
  return command;
}

ActionResult result_of(const Action& action, const Runner& runner, RunResult run) {
  ActionResult result{run.outcome, DataFile::holding(std::move(run.output)),
                      DataFile::holding(std::move(run.errors))};
  const auto keep = [&](const fs::path& file) {
    if (!fs::is_regular_file(fs::symlink_status(file))) return;
    result.files[file.lexically_relative(runner.scratch())] =
        DataFile::holding(sealed_copy(open_for_reading(file)));
  };
  for (const std::string& name : action.kept_files) {
    keep(runner.scratch() / name);
    if (!name.ends_with('/') || !fs::is_directory(fs::symlink_status(runner.scratch() / name)))
      continue;
    for (const fs::path& file : fs::recursive_directory_iterator(runner.scratch() / name))
      keep(file);
  }
  return result;
}

bool suits_fork_server(const Action& action) {
  return action.program.language().has_fork_server && action.kept_files.empty() &&
         action.files.size() == action.program.working_files().size();
}

ActionResult served(const Action& action, Worker& worker) {
  ForkServer::Run run = worker.fork_server(action.command, action.program.is_trusted())
                            .run(action.input.text(), action.command.limits.cpu_s);
  return {.outcome = run.outcome,
          .output = DataFile::holding(std::move(run.output)),
          .coverage = std::move(run.coverage)};
}

}  // namespace

std::vector<ActionResult> perform(std::span<const Action> actions, Worker& worker,
                                  const std::stop_token& stop,
                                  const std::function<bool(const Outcome&)>& settles) {
  if (actions.size() == 1 && suits_fork_server(actions.front()))
    return {served(actions.front(), worker)};
  std::vector<Command> commands;
  std::vector<Participant> sides;
  commands.reserve(actions.size());
  for (const Action& action : actions) {
    const std::size_t index =
        action.policy == SandboxPolicy::solution ? sides.size() + action.pass : 0;
    Runner& runner = worker.runner(action.policy, action.program.is_trusted(), index);
    sides.push_back({runner, commands.emplace_back(set_up(action, runner))});
  }

  std::vector<ActionResult> results;
  const auto add = [&](RunResult run) {
    results.push_back(
        result_of(actions[results.size()], sides[results.size()].runner, std::move(run)));
  };
  const Action& last = actions.back();
  if (last.connection) {
    CommunicationRun run = run_with_manager(std::span(sides).first(sides.size() - 1), sides.back(),
                                            last.input.open(), *last.connection, stop);
    for (RunResult& copy : run.copies) add(std::move(copy));
    add(std::move(run.manager));
  } else if (actions.size() > 1) {
    InteractiveRun run =
        run_interactively(sides.front(), sides.back(), settles, stop, actions.front().is_recorded);
    add(std::move(run.submission));
    add(std::move(run.interactor));
    results.back().ended_first = run.interactor_ended_first;
  } else {
    add(sides.back().runner.run(commands.back(), last.input.open(), stop));
  }
  return results;
}

std::string errors_excerpt(const Program& program, const ActionResult& result) {
  return program.errors_excerpt(result.errors.open());
}

std::string describe_failure(const Action& action, const ActionResult& result) {
  return describe_failure(action.program, action.command,
                          {result.outcome, {}, result.errors.open()});
}

}  // namespace judge

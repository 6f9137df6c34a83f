#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/cli/batch_request.h"
#include "judge/cli/commands.h"
#include "judge/run/engine/machine.h"
#include "judge/scoring/batch/work.h"

namespace judge {
namespace {

struct BatchArguments {
  std::string folder;
  ScoringRequest request;
  std::uint64_t shards = shards_as_usual;
  std::uint64_t shard = 0;
  ClusterOptions cluster;
  OutputOptions output;
};

Exit plan_shards(Session& session, const BatchArguments& arguments) {
  const Batch batch =
      plan_batch(session, arguments.folder, arguments.request, arguments.shards, IfPlanned::refuse);
  const Manifest& manifest = batch.manifest();
  if (session.options().json) {
    session.print_json({{"folder", arguments.folder},
                        {"batch", manifest.batch},
                        {"problem", manifest.suite.problem},
                        {"submissions", manifest.submissions},
                        {"shards", manifest.shards}});
  } else {
    session.terminal().out << fmt::format("{}: {} in {}, numbered 0 to {}\n",
                                          printable(arguments.folder),
                                          count_of(manifest.submissions, "submission"),
                                          count_of(manifest.shards, "shard"), manifest.shards - 1);
  }
  return Exit::success;
}

Exit work_on_shard(Session& session, const BatchArguments& arguments) {
  const Batch batch(arguments.folder);
  const WorkDone done =
      work_on(batch, {arguments.shard}, worker_options(session, batch), session.progress());
  if (done.left > 0) {
    throw ToolError(fmt::format("shard {} failed on {}, and leaves {} unfinished:\n{}",
                                arguments.shard, host_name(), count_of(done.left, "submission"),
                                done.first_failure));
  }
  if (session.options().json) {
    session.print_json({{"shard", arguments.shard},
                        {"host", host_name()},
                        {"scored", done.scored},
                        {"skipped", done.skipped}});
  } else {
    session.terminal().out << fmt::format("shard {} on {}: scored {}, skipped {} finished\n",
                                          arguments.shard, printable(host_name()), done.scored,
                                          done.skipped);
  }
  return Exit::success;
}

Exit collect_shards(Session& session, const BatchArguments& arguments) {
  arguments.output.require_writable();
  return present_batch(session, arguments.folder, arguments.output);
}

Exit resume_batch(Session& session, const BatchArguments& arguments) {
  arguments.output.require_writable();
  arguments.cluster.require_usable();
  return finish_batch(session, arguments.folder, arguments.cluster, arguments.output);
}

}  // namespace

CliCommand batch_command() {
  auto arguments = std::make_shared<BatchArguments>();
  const auto step = [&](const char* name, const char* summary, const char* example,
                        Exit (*run)(Session&, const BatchArguments&)) {
    return CliCommand{
        .name = name,
        .summary = summary,
        .examples = {example},
        .parameters = {{"DIR", &arguments->folder, "The batch's folder", "", true}},
        .run = [arguments, run](Session& session) { return run(session, *arguments); }};
  };

  CliCommand plan = step("plan", "Freeze a problem and its submissions into a new folder",
                         "judge batch plan rejudge office subs/ --shards 8", plan_shards);
  arguments->request.add_to(plan.parameters);
  plan.parameters.push_back(shards_parameter(arguments->shards));

  CliCommand work = step("work", "Score what is unfinished in one shard",
                         "judge batch work rejudge 0", work_on_shard);
  work.parameters.push_back({"K", &arguments->shard, "The shard, counted from 0", "", true});

  CliCommand gather = step("collect", "Report the results, as `score` or `grade` does",
                           "judge batch collect rejudge --csv marks.csv", collect_shards);
  arguments->output.add_to(gather.parameters);
  gather.parameters.push_back(arguments->output.feedback_parameter());

  CliCommand resume = step("resume", "Score all that is unfinished, here or on Slurm, and collect",
                           "judge batch resume rejudge --on slurm", resume_batch);
  arguments->cluster.add_to(resume.parameters);
  arguments->output.add_to(resume.parameters);
  resume.parameters.push_back(arguments->output.feedback_parameter());

  return {.name = "batch",
          .summary = "Score in shards, on many machines or resumably on one",
          .examples = {plan.examples[0], work.examples[0], gather.examples[0]},
          .subcommands = {plan, work, gather, resume}};
}

}  // namespace judge

#include "judge/cli/scoring_request.h"

#include "judge/cli/results_output.h"
#include "judge/problem/testdata/prepare.h"

namespace judge {

void ScoringRequest::add_to(std::vector<CliCommand::Parameter>& parameters) {
  parameters.insert(
      parameters.end(),
      {{"PROBLEM", &problem, "An id, or a package's folder or archive", "", true},
       {"PATH", &paths, "Source files, folders (searched to any depth) or archives", "", true},
       {"--tests", &tests, "Only the tests whose names match", "GLOB"},
       {"--all-tests", &all_tests, "Also run tests that can no longer change the score"},
       {"--whole-folders", &whole_folders,
        "Each folder or archive named is one submission of several files"}});
}

std::string ScoringRequest::command_for(const Session& session,
                                        const std::string& submission) const {
  return score_command_line(session, problem, submission) +
         (whole_folders ? " --whole-folders" : "");
}

ScoringWork prepare_scoring(Session& session, const ScoringRequest& request) {
  Engine& engine = session.engine();

  const Problem problem = session.problem(request.problem);
  FoundSubmissions found =
      find_submissions({request.paths.begin(), request.paths.end()}, problem,
                       engine.toolchain.submission_languages(), request.whole_folders);
  engine.toolchain.keep_secret([&](Secrets& secrets) {
    for (const std::string& path : request.paths) secrets.add_all_in(path);
  });
  Prepared prepared = prepare(problem, engine);
  prepared.require_locked();
  return {select_tests(std::move(prepared.suite), request.tests), std::move(found),
          problem.origin.unpacked};
}

}  // namespace judge

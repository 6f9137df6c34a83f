#include "judge/formats/kattis/format.h"

namespace judge {

Format kattis_format() {
  return {.name = "Kattis",
          .signs = {"problem.yaml", "problem.yaml data"},
          .contest_signs = {"contest.yaml", "problems.yaml", "problemset.yaml"},
          .settings_files = {"problem.yaml", ".timelimit", "submissions/submissions.yaml",
                             "generators/generators.yaml"},
          .tool_folders = {"output_validator", "output_validators"},
          .read = load_kattis,
          .read_contest = read_kattis_contest};
}

}  // namespace judge

#include "judge/formats/tps/format.h"

namespace judge {

Format tps_format() {
  return {.name = "TPS",
          .signs = {"problem.json subtasks.json"},
          .settings_files = {"problem.json", "subtasks.json", "solutions.json", "gen/data",
                             "tests/mapping"},
          .read = load_tps};
}

}  // namespace judge

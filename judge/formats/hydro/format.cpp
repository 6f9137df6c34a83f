#include "judge/formats/hydro/format.h"

namespace judge {

Format hydro_format() {
  return {.name = "Hydro",
          .signs = {"problem.yaml testdata", "testdata/config.yaml"},
          .signs_among_tests = {"config.yaml"},
          .settings_files = {"testdata/config.yaml", "config.yaml", "problem.yaml"},
          .read = load_hydro};
}

}  // namespace judge

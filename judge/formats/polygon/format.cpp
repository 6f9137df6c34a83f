#include "judge/formats/polygon/format.h"

namespace judge {

Format polygon_format() {
  return {.name = "Polygon",
          .signs = {"problem.xml"},
          .contest_signs = {"contest.xml"},
          .settings_files = {"problem.xml"},
          .read = load_polygon,
          .read_contest = read_polygon_contest};
}

}  // namespace judge

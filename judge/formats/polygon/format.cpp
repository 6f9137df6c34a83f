#include "judge/formats/polygon/format.h"

namespace judge {

Format polygon_format() {
  return {.name = "Polygon",
          .signs = {"problem.xml"},
          .contest_signs = {"contest.xml"},
          .settings_files = {"problem.xml"},
          .read = load_polygon};
}

}  // namespace judge

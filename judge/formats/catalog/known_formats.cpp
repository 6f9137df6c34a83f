#include "judge/formats/catalog/known_formats.h"

#include "judge/formats/cms/format.h"
#include "judge/formats/domjudge/format.h"
#include "judge/formats/hydro/format.h"
#include "judge/formats/kattis/format.h"
#include "judge/formats/library_checker/format.h"
#include "judge/formats/plain/format.h"
#include "judge/formats/polygon/format.h"
#include "judge/formats/tps/format.h"

namespace judge {

const std::vector<Format>& known_formats() {
  static const std::vector<Format> formats{
      kattis_format(),
      domjudge_format(),
      hydro_format(),
      polygon_format(),
      library_checker_format(),
      tps_format(),
      cms_format(),
      {.name = "terry", .signs = {"task.yaml managers"}},
      {.name = "DMOJ", .signs = {"init.yml"}},
      {.name = "sinol",
       .signs = {"config.yml prog", "config.yml in", "makefile.in prog", "makefile.in in"}},
      {.name = "tcframe", .signs = {"spec.cpp"}},
      {.name = "UOJ", .signs_among_tests = {"problem.conf"}},
      {.name = "SYZOJ", .signs_among_tests = {"data.yml"}},
      plain_format(),
  };
  return formats;
}

}  // namespace judge

#include "judge/formats/cms/format.h"

namespace judge {

Format cms_format() {
  return {.name = "CMS",
          .signs = {"task.yaml", "task.yaml.orig"},
          .contest_signs = {"contest.yaml"},
          .settings_files = {"task.yaml", "task.yaml.orig", "gen/GEN", "gen/cases.gen"},
          .statement_stems = {{"testo", "it"}},
          .read = load_cms,
          .read_contest = read_cms_contest};
}

}  // namespace judge

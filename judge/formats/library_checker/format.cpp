#include "judge/formats/library_checker/format.h"

namespace judge {

Format library_checker_format() {
  return {.name = "library-checker",
          .signs = {"info.toml"},
          .contest_signs = {"generate.py common"},
          .settings_files = {"info.toml", "hash.json"},
          .read = load_library_checker};
}

}  // namespace judge

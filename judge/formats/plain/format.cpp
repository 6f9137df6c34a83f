#include "judge/formats/plain/format.h"

namespace judge {

Format plain_format() {
  return {.name = "plain", .signs_among_tests = {""}, .read = load_plain_folder};
}

}  // namespace judge

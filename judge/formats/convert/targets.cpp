#include "judge/formats/convert/targets.h"

#include "judge/formats/cms/write.h"
#include "judge/formats/domjudge/write.h"
#include "judge/formats/kattis/write.h"
#include "judge/formats/polygon/write.h"

namespace judge {

const std::vector<Target>& package_targets() {
  static const std::vector<Target> targets{kattis_target(), legacy_kattis_target(),
                                           domjudge_target(), cms_target(), polygon_target()};
  return targets;
}

}  // namespace judge

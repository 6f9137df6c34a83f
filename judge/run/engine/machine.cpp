#include "judge/run/engine/machine.h"

#include <sys/utsname.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "judge/base/parallel.h"
#include "judge/base/text.h"

namespace judge {
namespace {

utsname system_names() {
  utsname names{};
  uname(&names);
  return names;
}

}  // namespace

std::string host_name() {
  const char* const node = std::getenv("SLURMD_NODENAME");
  return node != nullptr ? std::string(node) : std::string(system_names().nodename);
}

std::string cpu_model() {
  std::ifstream info("/proc/cpuinfo");
  // ARM has no model names, only part numbers.
  for (std::string line; std::getline(info, line);) {
    std::string value(trimmed(std::string_view(line).substr(line.find(':') + 1)));
    if (line.starts_with("model name")) return value;
    if (line.starts_with("CPU part")) return "ARM part " + value;
  }
  return system_names().machine;
}

std::string machine_identity() {
  const utsname names = system_names();
  std::string id;
  std::getline(std::ifstream("/etc/machine-id"), id);
  return join({id, names.nodename, names.release, cpu_model()}, "\n");
}

std::size_t allotted_cores() {
  for (const char* name : {"SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE"}) {
    if (const char* const count = std::getenv(name)) {
      return std::clamp<std::size_t>(std::strtoul(count, nullptr, 10), 1, usable_cores());
    }
  }
  return usable_cores();
}

}  // namespace judge

#include "judge/run/sandbox/inherited_limits.h"

#include <fmt/format.h>
#include <sys/resource.h>

#include <array>

#include "judge/base/files.h"

namespace judge {
namespace {

// Programs may reserve far more memory than they touch.
constexpr std::int64_t reserved_bytes = 8 * kibibyte * mebibyte;
// As many as the sandbox lets a solution have.
constexpr std::int64_t tasks_and_open_files = 128;

struct InheritedLimit {
  int resource;
  char option;
  const char* subject;
  std::int64_t needed;
  bool may_have_struck;
};

bool is_too_tight(const InheritedLimit& inherited) {
  static const auto hard_limits = [] {
    std::array<rlimit, RLIM_NLIMITS> limits{};
    for (int resource = 0; rlimit & limit : limits) getrlimit(resource++, &limit);
    return limits;
  }();
  return hard_limits.at(inherited.resource).rlim_max < static_cast<rlim_t>(inherited.needed);
}

}  // namespace

std::optional<std::string> inherited_limit_behind(const Outcome& outcome,
                                                  const ResourceLimits& limits) {
  if (outcome.termination == Termination::memory_limit) return std::nullopt;
  // The first two end a program with a signal. The others only make a call fail, after which a
  // program may do anything, and even exit with 0.
  const bool was_signalled = outcome.termination == Termination::signalled;
  const bool overflowed = was_signalled && (outcome.code == SIGSEGV || outcome.code == SIGABRT);
  const std::array<InheritedLimit, 7> all{
      {{RLIMIT_STACK, 's', "the stack", limits.memory_bytes, overflowed},
       {RLIMIT_CPU, 't', "CPU time", static_cast<std::int64_t>(limits.cpu_s) + 1, was_signalled},
       {RLIMIT_FSIZE, 'f', "the size of files", limits.output_bytes, true},
       {RLIMIT_AS, 'v', "address space", limits.memory_bytes + reserved_bytes, true},
       {RLIMIT_DATA, 'd', "data", limits.memory_bytes + reserved_bytes, true},
       {RLIMIT_NPROC, 'u', "processes and threads", tasks_and_open_files, true},
       {RLIMIT_NOFILE, 'n', "open files", tasks_and_open_files, true}}};
  for (const InheritedLimit& limit : all) {
    if (!limit.may_have_struck || !is_too_tight(limit)) continue;
    return fmt::format(
        "the run failed under a hard limit on {} that judge was started with; "
        "lift it (`ulimit -H -{}`)",
        limit.subject, limit.option);
  }
  return std::nullopt;
}

}  // namespace judge

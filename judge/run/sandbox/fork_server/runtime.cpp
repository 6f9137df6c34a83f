// Linked into a program that a search runs very often. It stops the program before its own
// constructors, and forks a copy for each run, which costs far less than a fresh start. It also
// gathers what -fsanitize-coverage reports.

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <csignal>
#include <cstdlib>
#include <type_traits>

#include "judge/run/sandbox/fork_server/protocol.h"

extern "C" void* __real_malloc(std::size_t size);
extern "C" int __real___cxa_atexit(void (*function)(void*), void* object, void* module);

// The constructor and destructor of std::ios_base::Init, if the program has them.
extern "C" [[gnu::weak]] void _ZNSt8ios_base4InitC1Ev(void* object);
extern "C" [[gnu::weak]] void _ZNSt8ios_base4InitD1Ev(void* object);

namespace {

using judge::Coverage;

Coverage unshared;
Coverage* coverage = &unshared;
std::uint32_t last_block = 0;
std::uintptr_t stack_start = 0;
std::uint64_t max_steps = 0;

// From an offset, so that it is the same wherever the program is loaded.
std::uint32_t place_of(const void* address) {
  const auto offset = static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(address) -
                                                 reinterpret_cast<std::uintptr_t>(&unshared));
  return offset * 0x9E3779B1U >> 20;
}

bool improve(std::uint8_t& best, int value) {
  if (value <= best) return false;
  best = static_cast<std::uint8_t>(value);
  return true;
}

int bits_of(std::int64_t number) {
  return 64 - std::countl_zero(static_cast<std::uint64_t>(number < 0 ? ~number : number));
}

template <typename Unsigned>
void compare(const void* address, Unsigned first, Unsigned second) {
  const std::int64_t a{
      static_cast<std::make_signed_t<Unsigned>>(first)};  // NOLINT(*-char-*, *-use-auto)
  const std::int64_t b{
      static_cast<std::make_signed_t<Unsigned>>(second)};  // NOLINT(*-char-*, *-use-auto)
  const std::uint32_t place = place_of(address);
  Coverage::Site& site = coverage->sites[place];
  const std::uint64_t distance =
      static_cast<std::uint64_t>(std::max(a, b)) - static_cast<std::uint64_t>(std::min(a, b));
  if (improve(a <= b ? site.below : site.above, std::countl_zero(distance)))
    coverage->operands[place % coverage->operands.size()] = {a, b};
  improve(site.magnitude, std::max(bits_of(a), bits_of(b)));
}

// Here closeness is the number of leading bits that agree.
void compare_reals(const void* address, double a, double b) {
  const std::uint32_t place = place_of(address);
  Coverage::Site& site = coverage->sites[place];
  const auto exponent = [](double number) {
    return static_cast<int>(std::bit_cast<std::uint64_t>(number) >> 52 & 0x7FF) - 1023;
  };
  const int size = std::max(exponent(a), exponent(b));
  // Only their gap is kept, in billionths.
  if (const double gap = (a - b) * 1e9;
      improve(a <= b ? site.below : site.above,
              a == b ? 64 : std::clamp(size - exponent(a - b) + 2, 1, 63)) &&
      -0x1p62 < gap && gap < 0x1p62)
    coverage->operands[place % coverage->operands.size()] = {static_cast<std::int64_t>(gap), 0};
  improve(site.magnitude, std::clamp(size, 0, 127));
}

std::int64_t microseconds(timeval time) { return time.tv_sec * 1'000'000 + time.tv_usec; }

void become_run(std::uint64_t steps, std::int64_t cpu_us) {
  max_steps = steps;
  // Unlike the timer, this holds for any process that the run starts.
  const auto seconds = static_cast<rlim_t>(cpu_us / 1'000'000 + 2);
  const rlimit backstop{seconds, seconds};
  setrlimit(RLIMIT_CPU, &backstop);
  close(judge::fork_server::socket_fd);
  const itimerval limit{{}, {cpu_us / 1'000'000, cpu_us % 1'000'000}};
  setitimer(ITIMER_PROF, &limit, nullptr);
}

}  // namespace

// Returns in each copy, which goes on to be the program.
extern "C" [[gnu::constructor(101)]] void judge_serve_forks() {
  using namespace judge::fork_server;
  stack_start = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  if (std::getenv(variable) == nullptr) return;
  void* const shared =
      mmap(nullptr, sizeof(Coverage), PROT_READ | PROT_WRITE, MAP_SHARED, coverage_fd, 0);
  if (shared == MAP_FAILED) _exit(127);
  close(coverage_fd);
  coverage = static_cast<Coverage*>(shared);
  // What is set up here need not be in every copy.
  std::free(__real_malloc(1));
  if (char streams = 0; _ZNSt8ios_base4InitC1Ev != nullptr && _ZNSt8ios_base4InitD1Ev != nullptr) {
    _ZNSt8ios_base4InitC1Ev(&streams);
    // The streams stay, but only the last of these to go flushes std::cout.
    _ZNSt8ios_base4InitD1Ev(&streams);
  }

  for (Request request{}; read(socket_fd, &request, sizeof request) == sizeof request;) {
    if (coverage->steps > 0) *coverage = {};
    const pid_t copy = fork();
    if (copy == 0) return become_run(request.steps, request.cpu_us);
    Reply reply{};
    rusage used{};
    if (copy < 0 || wait4(copy, &reply.status, 0, &used) < 0) _exit(127);
    reply.has_coverage = coverage->steps > 0;
    reply.cpu_us = microseconds(used.ru_utime) + microseconds(used.ru_stime);
    reply.memory_kib = used.ru_maxrss;
    if (write(socket_fd, &reply, sizeof reply) != sizeof reply) break;
  }
  _exit(0);
}

extern "C" {

void* __wrap_malloc(std::size_t size) {
  if (last_block != 0) coverage->heap_bytes += size;
  return __real_malloc(size);
}

// A global array's destructor is the one that comes with a module but no object. Going through
// 200,000 empty vectors would take ten times as long as the rest of a run.
int __wrap___cxa_atexit(void (*function)(void*), void* object, void* module) {
  const bool is_skipped = max_steps > 0 && object == nullptr && module != nullptr;
  return is_skipped ? 0 : __real___cxa_atexit(function, object, module);
}

int __wrap_atexit(void (*function)()) {
  return __real___cxa_atexit([](void* given) { reinterpret_cast<void (*)()>(given)(); },
                             reinterpret_cast<void*>(function), nullptr);
}

void __sanitizer_cov_trace_pc() {
  const std::uint32_t block = place_of(__builtin_return_address(0));
  std::uint8_t& hits = coverage->sites[block ^ last_block].hits;
  hits += hits < 255 ? 1 : 0;
  last_block = block / 2;
  if (++coverage->steps == max_steps) std::raise(SIGPROF);
  // A thread's stack is somewhere else.
  const std::uint64_t depth =
      stack_start - reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  if (depth > coverage->stack_bytes && depth < (1U << 30)) coverage->stack_bytes = depth;
}

#define JUDGE_COMPARISON(name, Operand, record)             \
  void __sanitizer_cov_trace_##name(Operand a, Operand b) { \
    record(__builtin_return_address(0), a, b);              \
  }

JUDGE_COMPARISON(cmp1, std::uint8_t, compare)
JUDGE_COMPARISON(cmp2, std::uint16_t, compare)
JUDGE_COMPARISON(cmp4, std::uint32_t, compare)
JUDGE_COMPARISON(cmp8, std::uint64_t, compare)
JUDGE_COMPARISON(const_cmp1, std::uint8_t, compare)
JUDGE_COMPARISON(const_cmp2, std::uint16_t, compare)
JUDGE_COMPARISON(const_cmp4, std::uint32_t, compare)
JUDGE_COMPARISON(const_cmp8, std::uint64_t, compare)
JUDGE_COMPARISON(cmpf, float, compare_reals)
JUDGE_COMPARISON(cmpd, double, compare_reals)

// The edges tell its cases apart.
void __sanitizer_cov_trace_switch(std::uint64_t /*value*/, void* /*cases*/) {}
}

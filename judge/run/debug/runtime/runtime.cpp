// Linked into every native debug build. It writes a record for each sanitizer's report, for a fatal
// signal, and for every 10 ms of CPU time. It only gives addresses: judge looks up their lines.

#include <pthread.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>
#include <unwind.h>

#include <cerrno>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstring>

#include "judge/run/debug/runtime/record.h"

// The linker and the sanitizers choose these names. A Rust program has no sanitizer, hence "weak".
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {
extern const char __executable_start[];
extern const char _etext[];
[[gnu::weak]] void __asan_set_error_report_callback(void (*)(const char*));
[[gnu::weak]] const char* __asan_get_report_description();
[[gnu::weak]] void* __asan_get_report_address();
[[gnu::weak]] int __asan_get_report_access_type();
[[gnu::weak]] std::size_t __asan_get_report_access_size();
[[gnu::weak]] const char* __asan_locate_address(void* address, char* name, std::size_t name_size,
                                                void** region, std::size_t* region_size);
[[gnu::weak]] void __ubsan_get_current_report_data(const char** kind, const char** message,
                                                   const char** file, unsigned* line,
                                                   unsigned* column, char** address);
}
// NOLINTEND(bugprone-reserved-identifier)

namespace {

namespace record = judge::record;

constexpr int max_frames = 128;
constexpr int max_message = 400;

std::uintptr_t main_stack_top = 0;

std::uintptr_t number_of(const void* address) { return reinterpret_cast<std::uintptr_t>(address); }

struct Stack {
  std::uintptr_t addresses[max_frames];  // Those in the program itself, not in a shared library.
  int count = 0;
  std::uintptr_t outermost = 0;  // Where the last frame that was looked at is.

  Stack() { _Unwind_Backtrace(add_frame, this); }

  static _Unwind_Reason_Code add_frame(_Unwind_Context* context, void* self) {
    Stack& stack = *static_cast<Stack*>(self);
    int was_interrupted = 0;
    const std::uintptr_t next = _Unwind_GetIPInfo(context, &was_interrupted);
    // A return address may belong to the line after the call.
    const std::uintptr_t address = was_interrupted != 0 ? next : next - 1;
    if (number_of(__executable_start) <= address && address < number_of(_etext))
      stack.addresses[stack.count++] = address;
    stack.outermost = _Unwind_GetCFA(context);
    return stack.count < max_frames ? _URC_NO_REASON : _URC_END_OF_STACK;
  }

  // glibc keeps a thread's descriptor just above its stack.
  std::uintptr_t bytes() const {
    const std::uintptr_t top = gettid() == getpid() ? main_stack_top : pthread_self();
    return count == max_frames && top > outermost ? top - outermost : 0;
  }
};

// In one write, so that nothing comes between its parts.
void write_record(const char* role, const char* kind, const char* message, const Stack& stack) {
  char line[200 + max_message + 20 * max_frames];
  int size = std::snprintf(line, sizeof line, "%s%s\t%.60s\t%zu\t%.*s\t", record::mark, role, kind,
                           stack.bytes(), max_message, message);
  for (int i = 0; i < stack.count; ++i)
    size += std::snprintf(line + size, sizeof line - size, "0x%zx ", stack.addresses[i]);
  line[size++] = '\n';
  // Users often name something of their own "write".
  syscall(SYS_write, STDERR_FILENO, line, size);
}

void set_sampling_period(long microseconds) {
  const itimerval period{{0, microseconds}, {0, microseconds}};
  setitimer(ITIMER_PROF, &period, nullptr);
}

void on_tick(int /*signal*/, siginfo_t* /*info*/, void* /*context*/) {
  const int error = errno;
  write_record(record::sample, "", "", Stack());
  errno = error;
}

void on_fatal_signal(int signal, siginfo_t* info, void* /*context*/) {
  constexpr std::uintptr_t near = 1 << 20;
  set_sampling_period(0);
  const Stack stack;
  const bool is_at_stack_end =
      stack.count == max_frames && stack.outermost - number_of(info->si_addr) < near;
  const char* const kind = signal == SIGABRT  ? "abort"
                           : signal == SIGFPE ? "integer-divide-by-zero"
                           : signal == SIGILL ? "illegal-instruction"
                           : is_at_stack_end  ? "stack-overflow"
                                              : "segmentation-fault";
  write_record(record::fatal, kind, "", stack);
  _exit(1);
}

void on_address_error(const char* /*report*/) {
  set_sampling_period(0);
  char message[max_message] = "";
  char name[100] = "";
  void* region = nullptr;
  std::size_t size = 0;
  void* const address = __asan_get_report_address();
  const std::size_t accessed = __asan_get_report_access_size();
  if (accessed > 0) __asan_locate_address(address, name, sizeof name, &region, &size);
  if (region != nullptr) {
    std::snprintf(message, sizeof message, "it %s %zu byte%s at offset %td of %s, which has %zu",
                  __asan_get_report_access_type() != 0 ? "writes" : "reads", accessed,
                  accessed == 1 ? "" : "s",
                  static_cast<char*>(address) - static_cast<char*>(region),
                  *name != '\0' ? name : "a block", size);
  }
  write_record(record::fatal, __asan_get_report_description(), message, Stack());
}

void handle(int signal, void (*handler)(int, siginfo_t*, void*)) {
  struct sigaction action {};
  action.sa_sigaction = handler;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
  sigaddset(&action.sa_mask, SIGPROF);
  sigaction(signal, &action, nullptr);
}

// Before the constructors of the program's own globals, which may fail too.
[[gnu::constructor(101)]] void start() {
  static char handler_stack[256 * 1024];
  const stack_t alternate{.ss_sp = handler_stack, .ss_flags = 0, .ss_size = sizeof handler_stack};
  sigaltstack(&alternate, nullptr);
  main_stack_top = number_of(__builtin_frame_address(0));
  const Stack first;  // The unwinder sets itself up on its first use, which no handler should do.

  const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
  for (const int signal : fatal_signals) handle(signal, on_fatal_signal);
  if (__asan_set_error_report_callback != nullptr)
    __asan_set_error_report_callback(on_address_error);
  handle(SIGPROF, on_tick);
  set_sampling_period(10'000);
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {

// Not in the environment, which the sanitizers read through /proc. A leak is no fault in a contest,
// and looking for one needs ptrace.
const char* __asan_default_options() {
  return "detect_leaks=0:symbolize=0:print_legend=0:quarantine_size_mb=32:malloc_context_size=0:"
         "handle_segv=0:handle_sigbus=0:handle_sigfpe=0:verify_asan_link_order=0";
}

const char* __ubsan_default_options() { return "symbolize=0"; }

void __ubsan_on_report() {
  const char* kind = nullptr;
  const char* message = nullptr;
  const char* file = nullptr;
  unsigned place = 0;
  char* address = nullptr;
  __ubsan_get_current_report_data(&kind, &message, &file, &place, &place, &address);
  const bool ends_it =
      std::strcmp(kind, "missing-return") == 0 || std::strcmp(kind, "unreachable-call") == 0;
  write_record(ends_it ? record::fatal : record::fault, kind, message, Stack());
}
}
// NOLINTEND(bugprone-reserved-identifier)

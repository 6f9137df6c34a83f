#include "judge/run/debug/findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <climits>
#include <set>

#include "judge/base/files.h"
#include "judge/base/text.h"

namespace judge {
namespace {

using Role = DebugEvent::Role;

constexpr std::size_t max_warnings = 3;
constexpr std::size_t min_samples = 4;

bool is_same_line(const SourceNote& a, const SourceNote& b) {
  return a.line == b.line && a.file == b.file;
}

// The innermost first.
std::vector<SourceNote> own_lines(const DebugEvent& event, const OwnCode& code) {
  std::vector<SourceNote> lines;
  for (const Frame& frame : event.frames) {
    if (std::optional<SourceNote> note = code.note_at(frame)) lines.push_back(std::move(*note));
  }
  return lines;
}

// A closing brace stands for a function's return, whose cost belongs to the call.
std::optional<SourceNote> sampled_line(const DebugEvent& sample, const OwnCode& code) {
  for (const Frame& frame : sample.frames) {
    std::optional<SourceNote> note = code.note_at(frame);
    if (note && note->code.find_first_not_of("{}; ") != std::string::npos) return note;
  }
  return std::nullopt;
}

// The commonest of the lines, and how often it comes. Of equals, the first to get there.
std::pair<SourceNote, std::size_t> commonest(const std::vector<SourceNote>& lines) {
  std::map<std::pair<std::string, int>, std::size_t> counts;
  std::pair<SourceNote, std::size_t> best;
  for (const SourceNote& note : lines) {
    const std::size_t count = ++counts[{note.file, note.line}];
    if (count > best.second) best = {note, count};
  }
  return best;
}

// The innermost line is only where the room ran out. The call that repeats is the fault.
Diagnosis runaway_recursion(const DebugEvent& event, const OwnCode& code) {
  Diagnosis diagnosis{"stack-overflow", commonest(own_lines(event, code)).first};
  std::string& message = diagnosis.fault.message;
  message = "this recursion never ends, or goes too deep";
  if (!event.message.empty()) message += ": " + head_of(event.message, 1, 200);
  if (event.message.starts_with("RecursionError")) message += "; see sys.setrecursionlimit";
  return diagnosis;
}

// AddressSanitizer fills new memory with the byte 0xbe. These are the first digits of an int, a
// long long and a pointer made of that, which a few additions leave alone.
bool shows_unset_memory(const DebugEvent& event) {
  return std::ranges::any_of(
      std::array{"-1094795", "-4702111234474", "0xbebebebe"},
      [&](const char* digits) { return event.message.find(digits) != std::string::npos; });
}

std::string message_of(const DebugEvent& event) {
  static const std::map<std::string, std::string> usual{
      {"abort", "the program aborted"},
      {"integer-divide-by-zero", "division by zero"},
      {"segmentation-fault", "it uses memory that is not its own"},
      {"allocation-size-too-big", "it asks for far more memory than there is"},
      {"out-of-memory", "it asks for more memory than there is"}};
  if (!event.message.empty()) return head_of(event.message, 1, 300);
  return usual.contains(event.kind) ? usual.at(event.kind) : replace_all(event.kind, "-", " ");
}

Diagnosis diagnosis_of(const DebugEvent& event, const OwnCode& code) {
  if (event.kind == "stack-overflow") return runaway_recursion(event, code);
  const std::vector<SourceNote> lines = own_lines(event, code);
  SourceNote fault = lines.empty() ? SourceNote{} : lines.front();
  const bool is_unset = shows_unset_memory(event);
  fault.message = is_unset
                      ? "it seems to use memory from malloc or new that was never given a value"
                      : message_of(event);
  return {is_unset ? "uninitialized-memory" : event.kind, fault};
}

// Undefined behaviour on the same line says more than the crash or the loop that it leads to.
// Elsewhere it may be harmless, as in a hash that overflows.
std::optional<Diagnosis> with_earlier_faults(std::optional<Diagnosis> end, const DebugRun& run,
                                             const OwnCode& code) {
  std::vector<Diagnosis> faults;
  for (const DebugEvent& event : run.events) {
    if (event.role == Role::fault) faults.push_back(diagnosis_of(event, code));
  }
  if (faults.empty()) return end;
  const auto cause = std::ranges::find_if(faults, [&](const Diagnosis& fault) {
    return !end || is_same_line(fault.fault, end->fault);
  });
  Diagnosis chosen = cause != faults.end() ? *cause : end.value();
  std::set<std::pair<std::string, int>> named{{chosen.fault.file, chosen.fault.line}};
  for (const Diagnosis& other : faults) {
    if (named.size() <= max_warnings && named.emplace(other.fault.file, other.fault.line).second)
      chosen.warnings.push_back(other.fault);
  }
  return chosen;
}

// Of a run that was stopped, the later half: a slow start in a debug build would mislead.
std::optional<Diagnosis> busiest_line(Verdict verdict, const DebugRun& run, const OwnCode& code) {
  std::vector<SourceNote> lines;
  for (const DebugEvent& event : run.events) {
    std::optional<SourceNote> note =
        event.role == Role::sample ? sampled_line(event, code) : std::nullopt;
    if (note) lines.push_back(std::move(*note));
  }
  if (run.ran_out_of_time || verdict != Verdict::time_limit)
    lines.erase(lines.begin(), lines.begin() + std::ssize(lines) / 2);
  // A debug build that ends at once does not show where the usual one spends its time.
  const bool was_quick = verdict == Verdict::time_limit && !run.ran_out_of_time;
  if (lines.size() < (was_quick ? min_samples : 1)) return std::nullopt;
  auto [line, count] = commonest(lines);
  if (verdict == Verdict::time_limit) {
    line.message = fmt::format("this line took {}% of the time{}", 100 * count / lines.size(),
                               run.ran_out_of_time ? " before it was stopped" : "");
    return Diagnosis{"timeout", line};
  }
  const bool is_memory = verdict == Verdict::memory_limit;
  line.message = is_memory ? "it was here as its memory grew" : "it was here as its output grew";
  return Diagnosis{is_memory ? "out-of-memory" : "output-limit", line};
}

}  // namespace

void excuse_exhaustion(DebugRun& run) {
  const auto is_exhaustion = [](const DebugEvent& event) {
    return event.kind == "stack-overflow" || event.kind == "out-of-memory";
  };
  if (std::erase_if(run.events, is_exhaustion) > 0) run.ran_out_of_memory = true;
}

bool is_over_a_limit(Verdict verdict) {
  return verdict == Verdict::time_limit || verdict == Verdict::memory_limit ||
         verdict == Verdict::output_limit;
}

std::optional<Diagnosis> find_fault(const DebugRun& run, const OwnCode& code) {
  const auto fatal = std::ranges::find(run.events, Role::fatal, &DebugEvent::role);
  return with_earlier_faults(
      fatal != run.events.end() ? std::optional(diagnosis_of(*fatal, code)) : std::nullopt, run,
      code);
}

std::optional<Diagnosis> explain(Verdict verdict, const Limits& limits, const DebugRun& run,
                                 const OwnCode& code) {
  if (!is_over_a_limit(verdict) || run.events.empty() || run.events.back().role == Role::fatal)
    return find_fault(run, code);
  const DebugEvent& last = run.events.back();
  // An optimizer may have turned endless recursion into an endless loop.
  const bool filled_stack = (verdict == Verdict::memory_limit || run.ran_out_of_memory) &&
                            last.stack_bytes > limits.memory_mib * mebibyte / 4;
  return with_earlier_faults(
      filled_stack ? runaway_recursion(last, code) : busiest_line(verdict, run, code), run, code);
}

std::optional<Diagnosis> with_warnings(std::optional<Diagnosis> diagnosis,
                                       std::vector<SourceNote> warnings) {
  if (warnings.empty()) return diagnosis;
  if (!diagnosis) diagnosis = Diagnosis{"compiler-warning", warnings.front()};
  const SourceNote& fault = diagnosis->fault;
  std::ranges::stable_sort(warnings, {}, [&](const SourceNote& warning) {
    return warning.file == fault.file ? std::abs(warning.line - fault.line) : INT_MAX;
  });
  std::set<std::pair<int, std::string>> said{{fault.line, fault.message}};
  for (SourceNote& warning : warnings) {
    const bool is_new = said.emplace(warning.line, warning.message).second;
    if (is_new && diagnosis->warnings.size() < max_warnings)
      diagnosis->warnings.push_back(std::move(warning));
  }
  return diagnosis;
}

}  // namespace judge

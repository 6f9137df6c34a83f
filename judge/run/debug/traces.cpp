#include "judge/run/debug/traces.h"

#include <algorithm>
#include <array>

#include "judge/base/files.h"
#include "judge/base/text.h"

namespace judge {
namespace {

// A trace of 1000 frames fits, even with Python's three lines for each.
constexpr std::size_t max_trace_bytes = mebibyte;

std::string_view end_of(std::string_view errors) {
  return errors.substr(errors.size() - std::min(errors.size(), max_trace_bytes));
}

std::optional<std::string_view> after_last(std::string_view text, std::string_view sign) {
  const std::size_t at = text.rfind(sign);
  return at == std::string::npos ? std::nullopt : std::optional(text.substr(at + sign.size()));
}

std::string_view up_to(std::string_view text, std::string_view end) {
  return text.substr(0, text.find(end));
}

// The kinds are the sanitizers' own where they have one, so that each fault has one name.
std::string kind_of(std::string_view message, const char* otherwise) {
  constexpr std::array<std::pair<const char*, const char*>, 23> kinds{{
      {"RecursionError", "stack-overflow"},
      {"StackOverflowError", "stack-overflow"},
      {"Maximum call stack", "stack-overflow"},
      {"MemoryError", "out-of-memory"},
      {"bad_alloc", "out-of-memory"},
      {"AssertionError", "assertion-failure"},
      {"assertion failed", "assertion-failure"},
      {"assertion `", "assertion-failure"},
      {"IndexError", "out-of-bounds-index"},
      {"OutOfBounds", "out-of-bounds-index"},
      {"out of bounds", "out-of-bounds-index"},
      {"out-of-bounds", "out-of-bounds-index"},
      {"__n < this->size()", "out-of-bounds-index"},
      {"__pos <= size()", "out-of-bounds-index"},
      {"ZeroDivisionError", "integer-divide-by-zero"},
      {" by zero", "integer-divide-by-zero"},
      {"divisor of zero", "integer-divide-by-zero"},
      {"with overflow", "integer-overflow"},
      {"irreflexive", "invalid-comparator"},
      {"Comparison method violates", "invalid-comparator"},
      {"empty container", "empty-container"},
      {"empty()", "empty-container"},
      {" iterator", "invalid-iterator"},
  }};
  const auto found = std::ranges::find_if(
      kinds, [&](const auto& kind) { return message.find(kind.first) != std::string::npos; });
  return found != kinds.end() ? found->second : otherwise;
}

// What the commonest of libstdc++'s checks mean.
std::string in_plain_words(const std::string& kind, const std::string& complaint) {
  if (kind == "invalid-comparator")
    return "a comparator must be false for equal elements: use < and not <=";
  if (complaint.ends_with("requires !this->empty()") || complaint.ends_with("requires !empty()"))
    return "the container is empty";
  if (complaint.ends_with("requires __n < this->size()")) return "the index is not below the size";
  return complaint;
}

// From `  File "a.py", line 3, in main`.
std::optional<Frame> python_frame(std::string_view line) {
  constexpr std::string_view start = "  File \"";
  if (!line.starts_with(start)) return std::nullopt;
  return frame_at(replace_all(std::string(line.substr(start.size())), "\", line ", ":"));
}

// From `at Main.solve(Main.java:3)`, or JavaScript's `at /a.js:3:7`.
std::optional<Frame> java_frame(std::string_view line) {
  if (!trimmed(line).starts_with("at ") || line.starts_with("at ")) return std::nullopt;
  return frame_at(after_last(line, "(").value_or(trimmed(line).substr(3)));
}

DebugEvent thrown(std::string_view message, std::vector<Frame> frames) {
  return {DebugEvent::Role::fatal, kind_of(message, "uncaught-exception"), std::string(message),
          std::move(frames)};
}

std::optional<DebugEvent> python_exception(std::string_view trace) {
  std::vector<Frame> frames;
  for (const std::string_view line : lines_of(trace)) {
    if (std::optional<Frame> frame = python_frame(line)) frames.push_back(std::move(*frame));
    if (!line.starts_with(' ')) return thrown(line, {frames.rbegin(), frames.rend()});
  }
  return std::nullopt;
}

// The frames of a cause come before those of what it caused.
std::optional<DebugEvent> java_exception(std::string_view errors) {
  std::string_view message;
  std::string_view last_line;
  std::vector<Frame> frames;
  std::ptrdiff_t in_this_trace = 0;
  for (const std::string_view line : lines_of(errors)) {
    std::optional<Frame> frame = java_frame(line);
    if (!frame) {
      if (!line.starts_with('\t') && !line.starts_with(' ')) last_line = line;
      continue;
    }
    if (!last_line.empty()) {
      if (!last_line.starts_with("Caused by: ")) frames.clear();
      message = std::exchange(last_line, {});
      in_this_trace = 0;
    }
    frames.insert(frames.begin() + in_this_trace++, std::move(*frame));
  }
  if (frames.empty()) return std::nullopt;
  for (const auto& [start, end] : {std::pair("Exception in thread", "\" "), {"Caused by", ": "}}) {
    if (message.starts_with(start))
      message.remove_prefix(std::min(message.size(), up_to(message, end).size() + 2));
  }
  return thrown(message, std::move(frames));
}

}  // namespace

void explain_abort(std::string_view errors, DebugEvent& abort) {
  errors = end_of(errors);
  const std::string_view last_line = after_last(trimmed(errors), "\n").value_or(errors);
  if (const auto library = after_last(last_line, "Assertion '")) {
    const std::string condition(up_to(*library, "' failed"));
    abort.kind = kind_of(condition, "library-misuse");
    abort.message = in_plain_words(abort.kind, "the standard library requires " + condition);
  } else if (const auto own = after_last(last_line, "Assertion `")) {
    abort.kind = "assertion-failure";
    abort.message = "assert(" + std::string(up_to(*own, "' failed")) + ") failed";
  } else if (const auto type = after_last(errors, "after throwing an instance of '")) {
    abort.message = up_to(*type, "'\n");
    abort.kind = abort.message == "std::bad_alloc" ? "out-of-memory" : "uncaught-exception";
    if (const auto what = after_last(*type, "what():  "))
      abort.message += ": " + std::string(up_to(*what, "\n"));
  } else if (const auto panic = after_last(errors, " panicked at ")) {
    // Before Rust 1.73 the message came first, in quotes.
    abort.message = panic->starts_with('\'')
                        ? up_to(panic->substr(1), "', ")
                        : up_to(trimmed(panic->substr(up_to(*panic, "\n").size())), "\n");
    abort.kind = kind_of(abort.message, "panic");
  } else if (const auto error = after_last(errors, "\nError: ")) {
    abort.message = join(words_of(up_to(*error, ".\n")), " ");
    abort.kind = kind_of(abort.message, "library-misuse");
    abort.message = in_plain_words(abort.kind, abort.message);
  }
}

std::optional<DebugEvent> uncaught_exception(std::string_view errors) {
  const auto trace = after_last(end_of(errors), "Traceback (most recent call last):\n");
  return trace ? python_exception(*trace) : java_exception(end_of(errors));
}

std::vector<DebugEvent> python_samples(std::string_view errors) {
  constexpr std::string_view heading = "Stack (most recent call first):\n";
  constexpr std::size_t most_printed = 100;
  std::vector<DebugEvent> samples;
  for (std::size_t at = errors.find(heading); at != std::string::npos; at = errors.find(heading)) {
    errors.remove_prefix(at + heading.size());
    DebugEvent sample;
    while (std::optional<Frame> frame = python_frame(up_to(errors, "\n"))) {
      sample.frames.push_back(std::move(*frame));
      errors.remove_prefix(std::min(errors.size(), up_to(errors, "\n").size() + 1));
    }
    // It does not say how many more there are.
    if (sample.frames.size() >= most_printed) sample.stack_bytes = INT64_MAX;
    if (!sample.frames.empty()) samples.push_back(std::move(sample));
  }
  return samples;
}

}  // namespace judge

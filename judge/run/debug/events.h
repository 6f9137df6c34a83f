#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What a debug build says on its stderr. All of that is a user's text, and may be anything.
namespace judge {

// A place in a source, as some tool names it; or an address whose place is yet to be looked up.
struct Frame {
  std::string file;
  int line = 0;
  std::uint64_t address = 0;
};

// From FILE:LINE, with anything after that.
std::optional<Frame> frame_at(std::string_view text);

struct DebugEvent {
  enum class Role { sample, fault, fatal };  // As in runtime/record.h.

  Role role = Role::sample;
  std::string kind{};
  std::string message{};
  std::vector<Frame> frames{};   // The innermost first.
  std::int64_t stack_bytes = 0;  // Only if the calls are nested deeply.
};

// The runtime's records. An abort gets its kind from what was printed before it.
std::vector<DebugEvent> native_events(std::string_view errors);

// The samples of Java or Python, and then the trace of an uncaught exception.
std::vector<DebugEvent> traced_events(std::string_view errors);

}  // namespace judge

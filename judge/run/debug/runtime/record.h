#pragma once

// A debug build tells judge what happens in lines on its stderr. Each has the mark, and then these
// fields with tabs between:
//   one of the three roles, a kind, the stack's size in bytes, a message, and the frames.
// The frames have spaces between, and the innermost is first. Each is 0xADDRESS or FILE:LINE.
namespace judge::record {

inline constexpr const char* mark = "\036judge\t";

inline constexpr const char* sample = "sample";  // Where it was at a tick of its CPU time.
inline constexpr const char* fault = "fault";    // It went on after this.
inline constexpr const char* fatal = "fatal";

}  // namespace judge::record

#pragma once

#include <stdexcept>
#include <string>

// A submission's failure is a value (a verdict). Everything here is a failure of the set-up.
namespace judge {

// Wrong usage or configuration. The message names the file, the place and what to do.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A file that is missing, or that we may not open.
struct UnreadableFileError : UsageError {
  using UsageError::UsageError;
};

// A file from a later release, which must be neither used nor replaced.
struct LaterFormatError : UsageError {
  using UsageError::UsageError;
};

// The judge, the machine or one of a problem's own tools failed.
struct ToolError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The test data is illegal, or is not what its lock says, so no score can rest on it.
struct DataError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The user asked us to stop. Not a std::exception, so that no handler turns it into a verdict.
struct Interrupted {};

// Throws a ToolError that reads "cannot <action>: <errno's text>".
[[noreturn]] void throw_errno(const std::string& action);

}  // namespace judge

#include "judge/base/error.h"

#include <cerrno>
#include <system_error>

namespace judge {

void throw_errno(const std::string& action) {
  const std::string cause = std::generic_category().message(errno);
  throw ToolError("cannot " + action + ": " + cause);
}

}  // namespace judge

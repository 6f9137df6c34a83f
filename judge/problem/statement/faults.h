#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace judge {

// What is wrong with one statement. Each message starts with its place.
struct StatementFaults {
  static constexpr std::size_t max_messages = 20;

  std::string file{};
  std::vector<std::string> errors{};    // The statement cannot be handed out.
  std::vector<std::string> warnings{};  // It can, but something may not look as it was meant to.

  // The line is 0 if it is not known.
  void fail(const std::string& message, std::size_t line = 0) { add(errors, message, line); }
  void warn(const std::string& message, std::size_t line = 0) { add(warnings, message, line); }

 private:
  void add(std::vector<std::string>& messages, const std::string& message, std::size_t line) const {
    const std::string placed =
        messages.size() == max_messages
            ? file + ": and more"
            : file + (line > 0 ? ":" + std::to_string(line) : "") + ": " + message;
    if (messages.size() <= max_messages && std::ranges::count(messages, placed) == 0)
      messages.push_back(placed);
  }
};

}  // namespace judge

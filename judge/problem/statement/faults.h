#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace judge {

struct SourcePlace {
  std::size_t line = 0;  // 0 if it is not known.
  std::string file{};    // Empty for the statement's own.

  SourcePlace below(std::size_t lines) const { return {line > 0 ? line + lines : 0, file}; }
};

// What is wrong with one statement. Each message starts with its place.
struct StatementFaults {
  static constexpr std::size_t max_messages = 20;

  std::string file{};
  std::vector<std::string> errors{};    // The statement cannot be handed out.
  std::vector<std::string> warnings{};  // It can, but something may not look as it was meant to.

  void fail(const std::string& message, const SourcePlace& at = {}) { add(errors, message, at); }
  void warn(const std::string& message, const SourcePlace& at = {}) { add(warnings, message, at); }

  std::string placed(const std::string& message, const SourcePlace& at = {}) const {
    return (at.file.empty() ? file : at.file) + (at.line > 0 ? ":" + std::to_string(at.line) : "") +
           ": " + message;
  }

 private:
  void add(std::vector<std::string>& messages, const std::string& message,
           const SourcePlace& at) const {
    const std::string text =
        messages.size() == max_messages ? placed("and more") : placed(message, at);
    if (messages.size() <= max_messages && std::ranges::count(messages, text) == 0)
      messages.push_back(text);
  }
};

}  // namespace judge

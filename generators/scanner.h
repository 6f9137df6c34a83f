#pragma once

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <utility>

namespace judge::detail {

// The exit codes of a Kattis input validator, and ours for a fault of the validator itself.
inline constexpr int exit_valid = 42;
inline constexpr int exit_invalid = 43;
inline constexpr int exit_broken = 2;

[[noreturn]] inline void give_up(const std::string& message) {
  std::fprintf(stderr, "%s\n", message.c_str());
  std::exit(exit_broken);
}

inline bool is_printable(char letter) { return letter >= ' ' && letter <= '~'; }

// The start of the text in quotes, safe to show in a terminal.
inline std::string quote(std::string_view text) {
  constexpr std::size_t longest = 40;
  std::string shown = "\"";
  for (const char letter : text.substr(0, longest)) {
    char escaped[5];
    std::snprintf(escaped, sizeof escaped, "\\x%02x", static_cast<unsigned char>(letter));
    shown += is_printable(letter) ? std::string(1, letter) : escaped;
  }
  return shown + (text.size() > longest ? "\"..." : "\"");
}

inline std::string read_standard_input() {
  std::string text;
  char block[1 << 16];
  while (const std::size_t size = std::fread(block, 1, sizeof block, stdin)) {
    text.append(block, size);
  }
  if (std::ferror(stdin) != 0) give_up("cannot read the standard input");
  return text;
}

// Walks over the bytes of an input, skipping none. It knows places, but no names or bounds.
// A rejection ends the program with `line L, column C: complaint, found ...`.
class Scanner {
 public:
  explicit Scanner(std::string text) : text_(std::move(text)) {}

  // Adds to the input. Views that were taken before no longer hold.
  void append(std::string_view text) { text_ += text; }

  const std::string& separators() const { return separators_; }
  void end_tokens_at(std::string_view separators) { separators_ = separators; }

  // The bytes before the next white space or separator; there may be none.
  std::string_view token() { return take_until(token_end(position_)); }

  std::string_view rest_of_line() {
    const std::size_t end = text_.find('\n', position_);
    return take_until(end == std::string::npos ? text_.size() : end);
  }

  void separator(char wanted) {
    if (position_ == text_.size() || text_[position_] != wanted) {
      reject_next("expected " + name_of(wanted));
    }
    ++position_;
  }

  void end() const {
    if (position_ != text_.size()) reject_next("expected the end of the input");
  }

  // Blames the last token or line that was taken.
  [[noreturn]] void reject(const std::string& complaint) const {
    reject(complaint, describe(taken_start_, taken_end_));
  }

  [[noreturn]] void reject(const std::string& complaint, const std::string& found) const {
    reject_at(taken_start_, complaint, found);
  }

  // An author may word a rule as what should be, or as what went wrong.
  [[noreturn]] void reject_rule(std::string_view rule) const {
    stop_at(taken_start_, "failed the check \"" + std::string(rule) + "\", after reading " +
                              describe(taken_start_, taken_end_));
  }

  // Blames one byte of the last token or line.
  [[noreturn]] void reject_byte(std::size_t offset, const std::string& complaint) const {
    const std::size_t place = taken_start_ + offset;
    reject_at(place, complaint, describe(place, is_blank(text_[place]) ? place : place + 1));
  }

 private:
  static bool is_blank(char letter) {
    return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t';
  }

  static std::string name_of(char separator) {
    if (!is_blank(separator)) return quote({&separator, 1});
    if (separator == ' ') return "a space";
    if (separator == '\n') return "a line end";
    return separator == '\r' ? "a carriage return" : "a tab";
  }

  std::size_t token_end(std::size_t start) const {
    std::size_t place = start;
    for (; place < text_.size() && !is_blank(text_[place]); ++place) {
      const bool is_sign = place == start && text_[place] == '-';
      if (!separators_.empty() && !is_sign && separators_.find(text_[place]) != std::string::npos)
        break;
    }
    return place;
  }

  std::string_view take_until(std::size_t end) {
    taken_start_ = position_;
    taken_end_ = end;
    position_ = end;
    return {text_.data() + taken_start_, end - taken_start_};
  }

  std::string describe(std::size_t start, std::size_t end) const {
    if (start < end) return quote(std::string_view(text_).substr(start, end - start));
    return start == text_.size() ? "the end of the input" : name_of(text_[start]);
  }

  [[noreturn]] void reject_next(const std::string& complaint) const {
    reject_at(position_, complaint, describe(position_, token_end(position_)));
  }

  [[noreturn]] void reject_at(std::size_t place, const std::string& complaint,
                              const std::string& found) const {
    stop_at(place, complaint + ", found " + found);
  }

  [[noreturn]] void stop_at(std::size_t place, const std::string& message) const {
    std::size_t line = 1;
    std::size_t line_start = 0;
    for (std::size_t i = 0; i < place; ++i) {
      if (text_[i] != '\n') continue;
      ++line;
      line_start = i + 1;
    }
    std::fprintf(stderr, "line %zu, column %zu: %s\n", line, place - line_start + 1,
                 message.c_str());
    std::exit(exit_invalid);
  }

  std::string text_;
  std::string separators_;
  std::size_t position_ = 0;
  std::size_t taken_start_ = 0;
  std::size_t taken_end_ = 0;
};

}  // namespace judge::detail

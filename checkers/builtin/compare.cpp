#include "checkers/builtin/compare.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <string_view>
#include <utility>

#include "checkers/builtin/decimal.h"
#include "checkers/builtin/excerpt.h"
#include "checkers/builtin/fixed_point.h"
#include "checkers/builtin/token.h"
#include "checkers/builtin/token_stream.h"
#include "checkers/builtin/tolerance.h"

namespace judge {
namespace {

char ascii_lower(char c) { return 'A' <= c && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
bool same_letter(char a, char b) { return ascii_lower(a) == ascii_lower(b); }

std::string three_digits(double value) {
  std::array<char, 32> text{};
  char* first = text.data();
  return {first,
          std::to_chars(first, first + text.size(), value, std::chars_format::general, 3).ptr};
}

std::string describe_space(int byte) {
  switch (byte) {
    case ' ':
      return "a space";
    case '\t':
      return "a tab";
    case '\n':
      return "a line end";
    case '\r':
      return "a carriage return";
    case '\v':
      return "a vertical tab";
    default:
      return "a form feed";
  }
}

/// Names what comes next in the stream, which is of no use afterwards.
std::string describe_next(TokenStream& stream) {
  if (stream.peek() == TokenStream::end_of_file) return "the end of the output";
  return TokenStream::is_space(stream.peek()) ? describe_space(stream.peek())
                                              : excerpt(stream.piece());
}

/// Reads the whitespace before the next token, without what does not count at the ends of lines.
std::string read_gap(TokenStream& stream, bool follows_token, bool trims) {
  std::string gap;
  std::size_t filled_end = 0;  // Of the last line that is not empty.
  bool is_filled = follows_token;
  const auto end_line = [&] {
    gap.resize(gap.find_last_not_of(trims ? " \t\r" : "\r") + 1);
    gap += '\n';
    if (is_filled) filled_end = gap.size();
    is_filled = false;
  };
  for (; TokenStream::is_space(stream.peek()); stream.advance()) {
    if (stream.peek() == '\n') {
      end_line();
    } else {
      gap += static_cast<char>(stream.peek());
      is_filled |= gap.back() != '\r';
    }
  }
  if (stream.peek() != TokenStream::end_of_file) return gap;
  if (is_filled || gap.ends_with('\r')) end_line();
  if (trims) gap.resize(filled_end);
  return gap;
}

std::string describe_gap(std::string_view gap, std::size_t at, TokenStream& stream) {
  return at < gap.size() ? describe_space(gap[at]) : describe_next(stream);
}

/// One run of `compare`. Each `match_` function returns false after recording a mismatch.
class Comparer {
 public:
  Comparer(int answer_fd, int output_fd, const CompareOptions& options)
      : answer_(answer_fd, "the answer"),
        output_(output_fd, "the output"),
        options_(options),
        fixed_point_(options) {}

  Comparison run() {
    answer_.skip_byte_order_mark();
    result_.accepted = match_files();
    return result_;
  }

 private:
  bool match_files() {
    while (match_space()) {
      const bool answer_ended = answer_.peek() == TokenStream::end_of_file;
      const bool output_ended = output_.peek() == TokenStream::end_of_file;
      if (answer_ended && output_ended) return true;
      if (answer_ended) return mismatch_ahead("extra output");
      if (output_ended) return mismatch_ahead("the output is too short");
      if (options_.line_sensitive && answer_.line() != output_.line())
        return mismatch_ahead("the line breaks differ");
      if (!match_token()) return false;
      follows_token_ = true;
    }
    return false;
  }

  bool match_gaps() {
    const auto [answer_line, answer_offset] = std::pair(answer_.line(), answer_.offset());
    const auto [output_line, output_offset] = std::pair(output_.line(), output_.offset());
    const std::string expected = read_gap(answer_, follows_token_, options_.trimmed_lines);
    const std::string actual = read_gap(output_, follows_token_, options_.trimmed_lines);
    // That a token is missing says more, and the caller sees it.
    const bool has_one_ended = (answer_.peek() == TokenStream::end_of_file) !=
                               (output_.peek() == TokenStream::end_of_file);
    if (expected == actual || has_one_ended) return true;
    const auto end =
        std::mismatch(expected.begin(), expected.end(), actual.begin(), actual.end()).first;
    const auto at = static_cast<std::size_t>(end - expected.begin());
    const auto lines = static_cast<std::size_t>(std::count(expected.begin(), end, '\n'));
    result_.answer_offset = std::min(answer_offset + at, answer_.offset());
    result_.output_offset = std::min(output_offset + at, output_.offset());
    const std::string wanted = describe_gap(expected, at, answer_);
    return mismatch_at(answer_line + lines, output_line + lines,
                       "expected " + wanted + ", got " + describe_gap(actual, at, output_) +
                           ": the whitespace differs");
  }

  bool match_space() {
    if (options_.exact_lines || options_.trimmed_lines) return match_gaps();
    if (!options_.space_change_sensitive) {
      answer_.skip_space();
      output_.skip_space();
      return true;
    }
    while (TokenStream::is_space(answer_.peek()) || TokenStream::is_space(output_.peek())) {
      if (answer_.peek() != output_.peek()) return mismatch_ahead("the whitespace differs");
      answer_.advance();
      output_.advance();
    }
    return true;
  }

  bool match_token() {
    const std::string_view expected = answer_.piece();
    const std::string_view actual = output_.piece();
    const bool whole = std::max(expected.size(), actual.size()) < TokenStream::piece_size;
    if (whole && quickly_accepted(expected, actual)) return true;
    return match_in_full({answer_, expected}, {output_, actual});
  }

  bool quickly_accepted(std::string_view expected, std::string_view actual) {
    if (expected == actual) return true;
    if (!options_.has_tolerance()) return !first_difference(expected, actual);
    std::optional<double> error = fixed_point_.tolerated_error(expected, actual);
    if (!error) error = clearly_tolerated_error(expected, actual, options_);
    if (error) note_error(*error);
    return error.has_value();
  }

  /// Compares two tokens of any length as text and as numbers, in one pass.
  bool match_in_full(Token expected, Token actual) {
    std::optional<std::size_t> difference = first_difference(expected.piece(), actual.piece());
    while (!difference) {
      if (!expected.continues()) return true;
      expected.next_piece();
      actual.next_piece();
      difference = first_difference(expected.piece(), actual.piece());
    }
    result_.answer_offset = answer_.offset() - expected.piece().size() + *difference;
    result_.output_offset = output_.offset() - actual.piece().size() + *difference;
    // Quoting is slow, so it waits for a mismatch unless reading on would lose the text.
    const auto quote = [&] {
      return "expected " + expected.quote(*difference) + ", got " + actual.quote(*difference);
    };
    const bool reads_on = expected.continues() || actual.continues();
    const std::string early_quote = reads_on ? quote() : "";
    const std::optional<std::string> cause = fault(expected, actual);
    return !cause || mismatch(reads_on ? early_quote : quote(), *cause);
  }

  std::optional<std::size_t> first_difference(std::string_view a, std::string_view b) const {
    const auto ends = options_.case_sensitive
                          ? std::mismatch(a.begin(), a.end(), b.begin(), b.end())
                          : std::mismatch(a.begin(), a.end(), b.begin(), b.end(), same_letter);
    if (ends.first == a.end() && ends.second == b.end()) return std::nullopt;
    return static_cast<std::size_t>(ends.first - a.begin());
  }

  /// Why two tokens of different text do not match; nothing if they are numbers close enough.
  std::optional<std::string> fault(Token& answer, Token& output) {
    const std::optional<Decimal> expected =
        options_.has_tolerance() ? answer.read_number() : std::nullopt;
    if (!expected || !expected->in_range()) return "the tokens differ";
    const std::optional<Decimal> actual = output.read_number();
    if (!actual) return "not a number";
    const Deviation deviation = exact_deviation(*expected, *actual, options_);
    note_error(deviation.error);
    if (deviation.tolerated) return std::nullopt;
    const std::string error = three_digits(deviation.error);
    const bool looks_equal = error == three_digits(options_.tolerance());
    return "the error " + (looks_equal ? "just" : error) + " exceeds the " + describe_tolerance();
  }

  std::string describe_tolerance() const {
    if (!options_.relative) return "absolute tolerance " + options_.absolute->text;
    const std::string& relative = options_.relative->text;
    if (!options_.absolute) return "relative tolerance " + relative;
    if (options_.absolute->text == relative) return "tolerance " + relative;
    return "tolerances " + options_.absolute->text + " absolute and " + relative + " relative";
  }

  void note_error(double error) { result_.worst_error = std::max(result_.worst_error, error); }

  bool mismatch_ahead(const std::string& cause) {
    result_.answer_offset = answer_.offset();
    result_.output_offset = output_.offset();
    const std::string expected = describe_next(answer_);
    return mismatch("expected " + expected + ", got " + describe_next(output_), cause);
  }

  bool mismatch(const std::string& contrast, const std::string& cause) {
    return mismatch_at(answer_.line(), output_.line(), contrast + ": " + cause);
  }

  bool mismatch_at(std::size_t answer_line, std::size_t output_line, const std::string& what) {
    result_.answer_line = answer_line;
    result_.output_line = output_line;
    std::string place = "line " + std::to_string(output_line);
    if (answer_line != output_line) place += " (answer line " + std::to_string(answer_line) + ")";
    result_.message = place + ": " + what;
    return false;
  }

  TokenStream answer_;
  TokenStream output_;
  const CompareOptions& options_;
  FixedPointTolerance fixed_point_;
  Comparison result_;
  bool follows_token_ = false;
};

}  // namespace

Comparison compare(int answer_fd, int output_fd, const CompareOptions& options) {
  return Comparer(answer_fd, output_fd, options).run();
}

}  // namespace judge

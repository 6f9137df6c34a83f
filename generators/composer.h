#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "numbers.h"

namespace judge::detail {

// Lets a validator write an input instead of reading one, for `judge stress` and `judge mutate`.
// Each read gets the judge's next wish for its name, moved into its bounds, so counts and dependent
// bounds agree by construction.
//
// The wishes are lines: `@NAME`, then `=VALUE` for each read. The lines on stdout are
// `KIND NAME LOW HIGH [DETAIL]` for the reads that follow, `=VALUE` for a read, `_` for a space,
// `/` for a line end, and `!` for a broken rule.
class Composer {
 public:
  // With `lines`, it writes there and not on stdout.
  void start(std::string wishes, std::string* lines = nullptr) {
    is_on_ = true;
    lines_ = lines;
    wishes_ = "\n" + std::move(wishes);
  }

  bool is_on() const { return is_on_; }

  std::string integer(std::string_view name, std::int64_t low, std::int64_t high) {
    announce("integer", name, std::to_string(low), std::to_string(high), "");
    const std::int64_t wish = parse_number<std::int64_t>(next_wish(name)).value_or(0);
    return give(std::to_string(nearest(wish, low, high)));
  }

  // With `min_decimals`, the input has no zeros at a number's end but those that it needs for them.
  std::string decimal(std::string_view name, double low, double high, std::size_t max_decimals,
                      std::optional<std::size_t> min_decimals = std::nullopt) {
    announce(
        "decimal", name, decimal_text(low), decimal_text(high),
        std::to_string(max_decimals) + (min_decimals ? " " + std::to_string(*min_decimals) : ""));
    const double wish = parse_number<double>(next_wish(name)).value_or(0);
    return give(with_decimals(decimal_text(nearest(wish, low, high)), min_decimals.value_or(0)));
  }

  // The kind "line" may have spaces.
  std::string text(std::string_view name, std::int64_t shortest, std::int64_t longest,
                   std::string_view alphabet, std::string_view kind = "text") {
    announce(kind, name, std::to_string(shortest), std::to_string(longest), alphabet);
    std::string wish(next_wish(name));
    const auto length = nearest(static_cast<std::int64_t>(wish.size()), shortest, longest);
    wish.resize(length, alphabet.empty() ? 'a' : alphabet.front());
    return give(wish);
  }

  template <class Options = std::initializer_list<std::string_view>>
  std::string option(std::string_view name, const Options& options) {
    const std::string_view wish = next_wish(name);
    std::string_view chosen;
    std::string listed;
    for (const std::string_view option : options) {
      if (listed.empty() || option == wish) chosen = option;
      listed.append(option) += ' ';
    }
    announce("option", name, "0", "0", listed);
    return give(std::string(chosen));
  }

  // Any but a space or a line end counts as a read that has no choice.
  void note_separator(char separator) {
    if (separator == ' ' || separator == '\n') return write(separator == ' ' ? "_" : "/");
    const std::string name = "char" + std::to_string(separator);
    if (separator == '\t') {
      text(name, 1, 1, "\t");
    } else {
      option(name, {{&separator, 1}});
    }
  }

  static void note_broken_rule() { std::puts("!"); }

 private:
  struct Cursor {
    std::string name;
    std::size_t line_end;  // In the wishes, before the name's next one.
  };

  template <class Number>
  static Number nearest(Number wish, Number low, Number high) {
    if (wish < low) return low;
    return wish > high ? high : wish;
  }

  void write(const char* line) {
    if (lines_ == nullptr) {
      std::puts(line);
    } else {
      lines_->append(line) += '\n';
    }
  }

  std::string give(std::string value) {
    write(("=" + value).c_str());
    return value;
  }

  void announce(std::string_view kind, std::string_view name, std::string_view low,
                std::string_view high, std::string_view detail) {
    std::string line(kind);
    for (const std::string_view part : {name, low, high, detail}) line.append(" ").append(part);
    if (line != announced_) write(line.c_str());
    announced_.swap(line);
  }

  std::size_t& cursor_of(std::string_view name) {
    for (Cursor& cursor : cursors_) {
      if (cursor.name == name) return cursor.line_end;
    }
    const std::size_t heading = wishes_.find("\n@" + std::string(name) + "\n");
    const bool is_listed = heading != std::string::npos;
    cursors_.push_back({std::string(name), is_listed ? heading + 2 + name.size() : wishes_.size()});
    return cursors_.back().line_end;
  }

  // Empty once the name's wishes have run out.
  std::string_view next_wish(std::string_view name) {
    std::size_t& line_end = cursor_of(name);
    if (line_end >= wishes_.size() || wishes_[line_end + 1] != '=') return {};
    const std::size_t start = line_end + 2;
    line_end = wishes_.find('\n', start);
    return std::string_view(wishes_).substr(start, line_end - start);
  }

  bool is_on_ = false;
  std::string* lines_ = nullptr;
  std::string wishes_;
  std::string announced_;
  std::vector<Cursor> cursors_;
};

}  // namespace judge::detail

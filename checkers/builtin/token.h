#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "checkers/builtin/decimal.h"
#include "checkers/builtin/excerpt.h"
#include "checkers/builtin/token_stream.h"

namespace judge {

/// A token of any length, seen one piece at a time. Of earlier pieces it keeps only their number.
class Token {
 public:
  Token(TokenStream& stream, std::string_view first_piece) : stream_(stream), piece_(first_piece) {}

  std::string_view piece() const { return piece_; }
  bool continues() const { return piece_.size() == TokenStream::piece_size; }

  void next_piece() {
    number_.feed(piece_);
    piece_ = stream_.piece();
    first_ = false;
  }

  /// An excerpt around the byte `focus` of the current piece.
  std::string quote(std::size_t focus) const {
    return excerpt(piece_, focus, {.before = !first_, .after = continues()});
  }

  /// Reads on as far as it takes to tell the whole token's number, if it is one. Call once.
  std::optional<Decimal> read_number() {
    while (continues() && !number_.failed()) next_piece();
    number_.feed(piece_);
    return number_.finish();
  }

 private:
  TokenStream& stream_;
  std::string_view piece_;
  bool first_ = true;
  DecimalParser number_;
};

}  // namespace judge

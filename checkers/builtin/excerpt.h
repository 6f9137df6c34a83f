#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace judge {

/// Which ends of a text are cuts from a longer one.
struct Cuts {
  bool before = false;
  bool after = false;
};

/// A short quotation of `text` around the byte `focus`, safe to print: UTF-8 characters stay whole,
/// and control characters, invisible ones and invalid bytes appear as \xNN.
std::string excerpt(std::string_view text, std::size_t focus = 0, Cuts cuts = {});

}  // namespace judge

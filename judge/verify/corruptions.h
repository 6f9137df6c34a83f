#pragma once

#include <string>
#include <vector>

// Ways to damage a good input or output, knowing nothing of its format.
namespace judge {

struct Corruption {
  std::string damage;  // Such as "a leading zero".
  std::string text;
  bool is_surely_bad = false;  // Otherwise an unusual format might allow it.
  bool may_suit_some_tests =
      false;  // As a huge number does where some tests take long digit strings.
};

// Which ends of all a problem's inputs are plain integers, and so must be.
struct NumericEnds {
  bool first = false;
  bool last = false;
};

// Damage that does not apply to this text is left out.
std::vector<Corruption> corrupted_inputs(const std::string& input, NumericEnds ends);
std::vector<Corruption> corrupted_outputs(const std::string& answer);

}  // namespace judge

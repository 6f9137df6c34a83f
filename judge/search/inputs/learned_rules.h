#pragma once

#include <map>
#include <set>

#include "judge/search/inputs/layout.h"

namespace judge {

// Stands in for a validator, with what all of a generator's inputs have in common: their layout,
// the values in each place, and properties such as order, distinctness and connectedness. Only
// counts and the lengths of words may be less than in any example.
class LearnedRules {
 public:
  explicit LearnedRules(const std::vector<std::string>& examples);

  // Without a layout, it accepts nothing.
  bool has_layout() const { return layout_.has_value(); }
  bool accepts(const std::string& input) const;

 private:
  // A column of a block. All the tokens of a list are in column 0, as is a whole ragged line.
  using Field = std::pair<std::size_t, std::size_t>;

  struct Values {
    std::map<std::string, int> seen;  // How often each came.
    int variable = -1;
    std::int64_t least_count = 0;  // If it is a count.
    std::string letters;           // If it is a word that may be shortened.
  };

  void learn(const LaidOutCase& example);
  void draw_conclusions();
  bool accepts_value(Field field, const std::string& token) const;

  std::optional<InputLayout> layout_;
  std::map<Field, Values> values_;
  std::set<std::string> traits_;  // Those that some example has.
};

}  // namespace judge

#pragma once

#include <map>
#include <memory>

#include "judge/model/input_stats.h"
#include "judge/problem/compose/draft.h"
#include "judge/search/inputs/layout.h"

namespace judge {

// What examples have in one place of their layout.
struct LearnedField {
  // A token of the first example that has this field.
  struct Spot {
    std::size_t example = 0;
    Place place{};
    Number value = 0;
    std::int64_t limit = 0;  // What `limit` came to there.
  };

  // An upper bound that is not a constant, such as n - 1 for a vertex.
  struct Limit {
    static constexpr int position = -1;  // In the place of a variable: the item's own, from 0.
    int variable;
    std::int64_t offset;
  };

  Field field;        // Its name tells its place, as "count1", "list2" or "column3" do.
  Range range{};      // Of a text, its lengths.
  Range unchecked{};  // Those of its bounds that no validator is known to enforce.
  std::optional<Limit> limit{};
  bool is_count = false;
  bool has_given_length = false;  // By a count.
  int variable = -1;              // If it is one of the layout's.
  Spot least{};
  Spot greatest{};
  std::int64_t most_in_all = 0;  // Tokens or letters, in one example.
};

// An input format, as far as examples show it. It composes as a validator would that read their
// layout with their ranges.
class LearnedFormat {
 public:
  // Examples that do not fit the layout are passed over. The smallest must come first.
  LearnedFormat(InputLayout layout, const std::vector<TokenGrid>& examples);

  // In reading order. Their ranges may be changed.
  std::vector<LearnedField>& fields() { return fields_; }
  const std::vector<LearnedField>& fields() const { return fields_; }

  const InputLayout& layout() const { return layout_; }

  // Whether a line has no form that could be told, and is taken for text.
  bool has_free_lines() const;

  // As generators/composer.h has it. Null if the input would be far too large.
  std::shared_ptr<const InputDraft> compose(const std::string& wishes) const;

  struct Reading {
    InputStats stats;
    bool is_in_range = true;  // Also, it has no more of anything than some example has.
    bool keeps_unchecked_bounds = true;
  };

  // None if it has another layout.
  std::optional<Reading> read(const TokenGrid& grid) const;

 private:
  enum class Style {
    alike,    // Every token is the `lead`.
    columns,  // Those under "".
    by_kind,  // The `lead` picks the columns.
    counted,  // The `lead` counts the tokens after it, which are the next field.
    free,     // The whole line is the `lead`.
  };

  // The fields of a block.
  struct Form {
    Style style;
    std::size_t lead = 0;
    std::map<std::string, std::vector<std::size_t>, std::less<>> columns{};
  };

  class Learner;
  class Writer;

  // Gives `visit` each field with a token, that token's line and column, and its position in its
  // block. False for a line of an unknown kind.
  template <typename Visit>
  bool walk(const LaidOutCase& one, const Visit& visit) const;

  InputLayout layout_;
  std::vector<Form> forms_;
  std::vector<LearnedField> fields_;  // With cases, the first counts those.
};

// A test as lines of tokens, whatever white space it was saved with.
TokenGrid tidy_grid_of(std::string_view text);

}  // namespace judge

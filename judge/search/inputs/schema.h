#pragma once

#include <optional>

#include "judge/problem/compose/composition.h"

namespace judge {

// What a name does in an input.
struct Role {
  enum class Use {
    value,
    size,      // It says how many things there are.
    selector,  // It says which kind of query or line follows.
  };

  Field field;                        // As it was first read.
  std::int64_t greatest = INT64_MAX;  // Its upper bound, if no other name moves that.
  Use use = Use::value;
  bool steers = false;       // It decides what else is read, or within which bounds.
  bool is_repeated = false;  // It is read more than once,
  bool is_list = false;      // even between one size and the next.
  bool is_table = false;     // On several lines, several times on each.
  bool is_index = false;     // A size bounds it, as it does a vertex.
  bool has_few_values = false;
  bool has_fixed_length = false;
  bool counts_cases = false;
  bool is_paired = false;  // It has a partner, or is one.
  std::string partner{};  // What follows it on the line and has like bounds, as an edge's end does.
  std::string weight{};   // What follows that.

  bool is_text() const { return field.kind == Field::Kind::text; }
};

// An input format, as far as experiments on its validator show it: the names in reading order.
using InputSchema = std::vector<Role>;

// Empty if the validator cannot compose even its least input.
InputSchema infer_schema(const Compose& compose);

}  // namespace judge

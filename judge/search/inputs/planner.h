#pragma once

#include <map>

#include "generators/random.h"
#include "judge/search/inputs/blueprint.h"

namespace judge {

// Draws blueprints for one format. It learns which shapes the validator accepts for each name.
class Planner {
 public:
  Planner(const InputSchema& schema, Scale scale);

  Blueprint draw(Random& random) const;
  Blueprint plain(Random& random) const;

  // For each notorious shape that fits, a blueprint in which it can do its worst.
  std::vector<Blueprint> showpieces(Random& random) const;

  Blueprint varied(Blueprint blueprint, Random& random) const;
  void learn(const Blueprint& blueprint, bool was_legal);

 private:
  struct Record {
    double tries = 0;
    double legal = 0;
  };

  // What one part of each blueprint fills: a name, or a name with its partner.
  struct Slot {
    const Role* role;
    bool is_pair;
    std::map<std::string, Record, std::less<>> records{};  // By the shape, order or source.

    double legal_rate(std::string_view choice) const;
  };

  static void complete_thue_morse(Blueprint& blueprint);
  Blueprint showpiece(std::size_t slot, const Shape& shape, Random& random) const;
  Blueprint::Part draw_part(const Slot& slot, Random& random, bool is_plain = false) const;
  Blueprint::Part part_with(const Shape* shape, const Slot& slot, Random& random,
                            bool is_plain) const;
  const Shape* draw_shape(const Slot& slot, Random& random, bool is_plain) const;
  const Order* draw_order(const Slot& slot, const Shape& shape, Random& random,
                          bool is_plain) const;
  std::string draw_source(const Slot& slot, const Shape& shape, Random& random) const;
  Blueprint::Share draw_share(const Role& role, Random& random) const;
  double fitness(const Shape& shape, const Slot& slot) const;
  std::vector<std::string> sources_for(const Shape& shape, const Role& role) const;

  const InputSchema& schema_;
  Scale scale_;
  std::vector<Slot> slots_;
};

}  // namespace judge

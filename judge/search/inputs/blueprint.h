#pragma once

#include "judge/model/input_stats.h"
#include "judge/search/inputs/schema.h"

namespace judge {

enum class Scale { small, large };

// Something that sets an input apart, and is worth a test.
struct Trait {
  // What the description tells of.
  enum class Subject {
    input,
    rule,    // It is only the rule's names, as in "u,v".
    answer,  // It is only the kind of answer.
    runs,    // Those on this very input.
  };

  std::string key;
  double weight;
  std::string description;
  bool bears_repeating = false;  // Another test with it is worth nearly as much.
  Subject subject = Subject::input;
};

// A plan without its size, so that what is learnt on a small input carries over to a large one.
struct Blueprint {
  // How large one count or length is, beside the whole input's size.
  enum class Share { least, handful, root, half, block, full, triple };

  struct Part {
    const Role* role;
    Rule rule;  // Without a shape, the part is left out.
    Share share = Share::full;
    bool is_new = true;  // It is not as in the blueprint that this one was made from.

    bool has_size() const;
  };

  std::vector<Part> parts;
  bool is_plain = false;  // Every size and value is uniformly random, as far as the rules allow.
  std::optional<std::size_t>
      showpiece{};  // The part whose notorious shape all others make way for.

  // A part is not in use if one before it fills its name too.
  std::vector<bool> parts_in_use() const;

  // With counts and lengths of up to about `size`, and within the conditions.
  std::vector<Rule> rules(std::int64_t size, const Conditions& conditions) const;

  // The same for blueprints whose inputs grow alike.
  std::string proportions() const;

  std::vector<Trait> traits(Scale scale) const;
};

// The key of a plain blueprint's trait.
inline constexpr const char* plain_trait = "plain";
inline constexpr const char* many_cases_trait = "many cases";

// From this `large_weight` up, a shape is known to break programs.
inline constexpr int notorious_weight = 7;

// From 0 to 1: how likely a shape is to mean anything for a name that it can fill.
double relevance(const Shape& shape, const Role& role);

// The keys of the traits that a plan's input has, if it is as large as can be.
std::vector<std::string> trait_keys_of(const InputPlan& plan);

}  // namespace judge

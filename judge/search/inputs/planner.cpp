#include "judge/search/inputs/planner.h"

#include <algorithm>
#include <numeric>

#include "judge/base/text.h"
#include "judge/problem/compose/shapes.h"

namespace judge {
namespace {

constexpr std::string_view no_shape = "no shape";
constexpr std::string_view no_order = "no order";
constexpr std::string_view no_source = "no source";
constexpr std::string_view plain_shapes =
    "cases.up_to arrays.uniform queries.uniform words.uniform trees.shallow networks.simple "
    "intervals.uniform";
constexpr std::string_view plain_orders = "sorted distinct increasing strict relabelled";

std::size_t draw_index(const std::vector<double>& weights, Random& random) {
  double left = random.real(0, std::accumulate(weights.begin(), weights.end(), 0.0));
  std::size_t index = 0;
  while (index + 1 < weights.size() && (left -= weights[index]) >= 0) ++index;
  return index;
}

template <typename Make>
bool makes(const Shape& shape) {
  return std::holds_alternative<Make>(shape.make);
}

template <typename Choice>
int weight_at(Scale scale, const Choice& choice) {
  return scale == Scale::small ? choice.small_weight : choice.large_weight;
}

double fitness_for_pair(const Shape& shape, const Role& role) {
  if (makes<Shape::OfWeighted>(shape)) return role.is_index && !role.weight.empty() ? 1 : 0;
  if (makes<Shape::OfTree>(shape) || makes<Shape::OfNetwork>(shape)) return role.is_index ? 1 : 0;
  if (shape.family() == "geometry") return role.is_index ? 0 : 1;
  return shape.family() == "intervals" ? 1 : 0;
}

double fitness_for_text(const Shape& shape, const Role& role) {
  const std::string& alphabet = role.field.alphabet;
  const bool is_grid =
      role.is_list && alphabet.find_first_of(".#*01") != std::string::npos && alphabet.size() <= 8;
  if (shape.name == "words.brackets")
    return alphabet.find_first_of("([{") != std::string::npos ? 9 : 0;
  if (makes<Shape::OfGrid>(shape)) return is_grid ? 4 : 0;
  return shape.makes_words() ? 1 : 0;
}

double fitness_for_number(const Shape& shape, const Role& role) {
  const std::string_view family = shape.family();
  if (makes<Shape::OfGrid>(shape)) return role.is_table ? 1 : 0;
  if (makes<Shape::FromNumbers>(shape)) return role.is_index ? 0.3 : 1;
  if (!makes<Shape::OfNumbers>(shape) || family == "cases") return 0;
  if (family == "queries") return role.has_few_values ? 4 : 0;
  if (role.use == Role::Use::selector) return 0;
  if (family == "arrays") return 1;
  // The rest need a wide range.
  if (role.is_index || role.has_few_values) return 0;
  return family == "hashes" ? (role.is_list ? 1 : 0) : (role.is_list ? 1 : 3);
}

}  // namespace

Planner::Planner(const InputSchema& schema, Scale scale) : schema_(schema), scale_(scale) {
  for (const Role& role : schema_) {
    if (!role.partner.empty()) slots_.push_back({&role, true});
    slots_.push_back({&role, false});
  }
}

Blueprint Planner::draw(Random& random) const {
  Blueprint blueprint;
  for (const Slot& slot : slots_) blueprint.parts.push_back(draw_part(slot, random));
  // Numbers that are all tiny, or all near the top, would seldom come together by chance.
  if (random.chance(0.25)) {
    const Shape* const shared = shape_named(
        random.pick({"arrays.tiny", "arrays.tiny", "arrays.extremes", "arrays.near_top",
                     "arrays.near_bottom", "arrays.modest", "arrays.uniform", "arrays.equal"}));
    const std::uint64_t seed = random.integer(1, 999'999);
    for (std::size_t i = 0; i < slots_.size(); ++i) {
      if (fitness(*shared, slots_[i]) == 0) continue;
      blueprint.parts[i] = part_with(shared, slots_[i], random, false);
      if (shared->name == "arrays.equal") blueprint.parts[i].rule.seed = seed;
    }
  }
  complete_thue_morse(blueprint);
  return blueprint;
}

Blueprint Planner::plain(Random& random) const {
  Blueprint blueprint{.parts = {}, .is_plain = true};
  for (const Slot& slot : slots_) blueprint.parts.push_back(draw_part(slot, random, true));
  return blueprint;
}

std::vector<Blueprint> Planner::showpieces(Random& random) const {
  std::vector<Blueprint> all;
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    const Role& role = *slots_[i].role;
    if ((!role.is_list && !role.is_text()) || (role.is_paired && !slots_[i].is_pair)) continue;
    for (const Shape& shape : all_shapes()) {
      const bool is_aimed = shape.name.starts_with("hashes.") && shape.large_weight > 0;
      if ((shape.large_weight >= notorious_weight || is_aimed) && fitness(shape, slots_[i]) >= 1)
        all.push_back(showpiece(i, shape, random));
    }
  }
  return all;
}

// One case, as large as can be. A search in a graph goes from the first vertex to the last.
Blueprint Planner::showpiece(std::size_t slot, const Shape& shape, Random& random) const {
  using enum Blueprint::Share;
  Blueprint blueprint = plain(random);
  blueprint.is_plain = false;
  blueprint.showpiece = slot;
  blueprint.parts[slot] = part_with(&shape, slots_[slot], random, true);
  if (slots_[slot].legal_rate(no_order) > 0.05) blueprint.parts[slot].rule.order = nullptr;
  std::vector<Blueprint::Part*> sizes;
  int vertices = 0;
  for (Blueprint::Part& part : blueprint.parts) {
    const Role& role = *part.role;
    if (role.use == Role::Use::size) {
      part.rule.shape = shape_named("cases.each");
      if (!role.counts_cases) sizes.push_back(&part);
    } else if (role.is_index && !role.is_repeated) {
      part.rule.shape = shape_named(vertices++ == 0 ? "arrays.least" : "arrays.greatest");
    }
    part.share = role.counts_cases ? least : full;
    if (part.rule.lengths != nullptr) part.rule.lengths = shape_named("cases.even");
  }
  if (makes<Shape::FromWord>(shape)) blueprint.parts[slot].share = half;
  // These need more edges than vertices.
  if (makes<Shape::OfWeighted>(shape) && sizes.size() > 1) {
    sizes[1]->share = triple;
    if (sizes[1]->role->greatest / 3 < sizes[0]->role->greatest / 2) sizes[0]->share = half;
  }
  complete_thue_morse(blueprint);
  return blueprint;
}

// That word does harm only beside a block that has the same hash as some of its own.
void Planner::complete_thue_morse(Blueprint& blueprint) {
  const Rule* word = nullptr;
  for (Blueprint::Part& part : blueprint.parts) {
    if (!part.role->is_text()) continue;
    if (word != nullptr) {
      part.rule.shape = shape_named("derived.complement");
      part.rule.source = word->names.front();
      part.rule.lengths = part.role->is_repeated ? shape_named("cases.each") : nullptr;
      part.share = Blueprint::Share::block;
    } else if (part.rule.shape->name == "words.thue_morse") {
      word = &part.rule;
    }
  }
}

Blueprint Planner::varied(Blueprint blueprint, Random& random) const {
  for (Blueprint::Part& part : blueprint.parts) part.is_new = false;
  blueprint.is_plain = false;
  blueprint.showpiece.reset();
  for (int changes = random.pick({1, 1, 2}); changes > 0; --changes) {
    const std::vector<bool> in_use = blueprint.parts_in_use();
    std::vector<double> weights;
    for (std::size_t i = 0; i < slots_.size(); ++i)
      weights.push_back(in_use[i] || slots_[i].is_pair ? 1 : 0);
    const std::size_t index = draw_index(weights, random);
    blueprint.parts[index] = draw_part(slots_[index], random);
  }
  if (random.chance(0.5)) {
    for (Blueprint::Part& part : blueprint.parts) part.rule.seed = random.integer(1, 999'999);
  }
  complete_thue_morse(blueprint);
  return blueprint;
}

void Planner::learn(const Blueprint& blueprint, bool was_legal) {
  const std::vector<bool> in_use = blueprint.parts_in_use();
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    const Rule& rule = blueprint.parts[i].rule;
    if (!blueprint.parts[i].is_new || (!in_use[i] && !slots_[i].is_pair)) continue;
    for (const std::string_view choice :
         {rule.shape != nullptr ? rule.shape->name : no_shape,
          rule.order != nullptr ? rule.order->name : no_order,
          rule.source.empty() ? no_source : std::string_view(rule.source)}) {
      Record& record = slots_[i].records[std::string(choice)];
      ++record.tries;
      record.legal += was_legal ? 1 : 0;
    }
  }
}

double Planner::Slot::legal_rate(std::string_view choice) const {
  const auto found = records.find(choice);
  if (found == records.end()) return 1;
  return (found->second.legal + 0.5) / (found->second.tries + 0.5);
}

Blueprint::Part Planner::draw_part(const Slot& slot, Random& random, bool is_plain) const {
  return part_with(draw_shape(slot, random, is_plain), slot, random, is_plain);
}

Blueprint::Part Planner::part_with(const Shape* shape, const Slot& slot, Random& random,
                                   bool is_plain) const {
  const Role& role = *slot.role;
  Blueprint::Part part{.role = &role, .rule = {.names = {role.field.name}}};
  Rule& rule = part.rule;
  rule.shape = shape;
  if (rule.shape == nullptr) return part;
  if (slot.is_pair) rule.names.push_back(role.partner);
  if (makes<Shape::OfWeighted>(*rule.shape)) rule.names.push_back(role.weight);
  rule.steers = std::ranges::any_of(schema_, [&](const Role& one) {
    return one.steers && std::ranges::count(rule.names, one.field.name) > 0;
  });
  rule.order = draw_order(slot, *rule.shape, random, is_plain);
  rule.source = draw_source(slot, *rule.shape, random);
  rule.seed = random.integer(1, 999'999);
  if (part.has_size() && (!is_plain || role.counts_cases)) part.share = draw_share(role, random);
  if (shape->makes_words() && role.field.all_letters.size() > 2 &&
      shape->name != "words.brackets") {
    using enum Rule::Letters;
    rule.letters = is_plain ? usual : random.pick({usual, shuffled});
    if (shape->name == "words.uniform" && role.field.all_letters != role.field.alphabet)
      rule.letters = all;
  }
  if (is_plain && role.is_text()) {
    rule.lengths = shape_named("cases.up_to");
  } else if (role.is_text() && role.is_repeated && !role.has_fixed_length &&
             !makes<Shape::OfGrid>(*rule.shape)) {
    rule.lengths = shape_named(random.pick({"cases.up_to", "cases.up_to", "cases.even",
                                            "cases.even", "cases.uneven", "cases.one_large"}));
  }
  return part;
}

double Planner::fitness(const Shape& shape, const Slot& slot) const {
  const Role& role = *slot.role;
  if (slot.is_pair) return fitness_for_pair(shape, role) * relevance(shape, role);
  if (role.use == Role::Use::size) {
    if (shape.family() != "cases") return 0;
    return role.is_repeated || shape.name == "cases.each" || shape.name == "cases.up_to" ? 1 : 0;
  }
  const double fit =
      role.is_text() ? fitness_for_text(shape, role) : fitness_for_number(shape, role);
  return fit > 0 && shape.family() == "derived" && sources_for(shape, role).empty() ? 0 : fit;
}

const Shape* Planner::draw_shape(const Slot& slot, Random& random, bool is_plain) const {
  // A pair may also be filled name by name, which gives loops and repeats.
  std::vector<const Shape*> shapes{nullptr};
  std::vector<double> weights{slot.is_pair ? 18 * slot.legal_rate(no_shape) : 0};
  for (const Shape& shape : all_shapes()) {
    const double fit = fitness(shape, slot);
    if (fit == 0) continue;
    if (is_plain && !is_listed(shape.name, plain_shapes)) continue;
    // Many small cases make a large input too.
    const bool is_many_small = shape.name == "cases.up_to" && slot.role->is_repeated;
    const double weight = is_many_small || is_plain ? 6 : weight_at(scale_, shape);
    if (weight == 0) continue;
    shapes.push_back(&shape);
    weights.push_back(fit * weight * slot.legal_rate(shape.name));
  }
  return shapes[draw_index(weights, random)];
}

const Order* Planner::draw_order(const Slot& slot, const Shape& shape, Random& random,
                                 bool is_plain) const {
  const Role& role = *slot.role;
  if (!slot.is_pair && (!role.is_list || role.is_text() || role.use != Role::Use::value ||
                        makes<Shape::OfGrid>(shape)))
    return nullptr;
  std::vector<const Order*> orders{nullptr};
  std::vector<double> weights{(slot.is_pair ? 16 : 45) * slot.legal_rate(no_order)};
  // These shapes are what they are in their own order.
  if (makes<Shape::OfWeighted>(shape) || shape.name.find("against") != std::string_view::npos ||
      shape.name == "arrays.least" || shape.name == "arrays.greatest")
    weights.front() *= 10;
  for (const Order& order : all_orders()) {
    if (std::holds_alternative<Order::OfPairs>(order.arrange) != slot.is_pair) continue;
    if (order.name == "relabelled" && makes<Shape::OfPairs>(shape)) continue;
    if (is_plain && !is_listed(order.name, plain_orders)) continue;
    orders.push_back(&order);
    weights.push_back((weight_at(scale_, order) + 0.01) * slot.legal_rate(order.name));
  }
  return orders[draw_index(weights, random)];
}

std::string Planner::draw_source(const Slot& slot, const Shape& shape, Random& random) const {
  std::vector<std::string> sources = sources_for(shape, *slot.role);
  if (sources.empty() || slot.is_pair) return "";
  std::vector<double> weights;
  weights.reserve(sources.size() + 1);
  for (const std::string& source : sources) weights.push_back(slot.legal_rate(source));
  if (shape.family() != "derived") {
    sources.emplace_back();
    weights.push_back(4 * slot.legal_rate(no_source));
  }
  return sources[draw_index(weights, random)];
}

// For a derived shape, what it may be made from; for a word, what may give its length.
std::vector<std::string> Planner::sources_for(const Shape& shape, const Role& role) const {
  std::vector<std::string> names;
  for (const Role& other : schema_) {
    const bool is_ready = &other < &role || (!role.steers && (&other > &role || role.is_list));
    bool fits = false;
    if (makes<Shape::FromWord>(shape)) {
      fits = is_ready && other.is_text();
    } else if (makes<Shape::FromNumbers>(shape)) {
      fits = is_ready && &other != &role && other.use == Role::Use::value &&
             other.field.kind == role.field.kind && other.is_index == role.is_index &&
             !other.has_few_values;
    } else if (role.is_text() && !role.has_fixed_length) {
      fits = &other < &role && other.use == Role::Use::size && !other.counts_cases;
    }
    if (fits) names.push_back(other.field.name);
  }
  return names;
}

Blueprint::Share Planner::draw_share(const Role& role, Random& random) const {
  using enum Blueprint::Share;
  if (role.counts_cases) {
    return scale_ == Scale::small ? random.pick({least, least, least, root})
                                  : random.pick({least, least, least, handful, root, full, full});
  }
  if (scale_ == Scale::small)
    return random.pick({least, root, half, full, full, full, full, full, triple});
  if (role.is_text())
    return random.pick({least, handful, root, half, half, full, full, full, full});
  return random.pick(
      {least, handful, handful, root, full, full, full, full, full, full, full, triple, triple});
}

}  // namespace judge

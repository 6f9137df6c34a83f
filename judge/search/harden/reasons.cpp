#include "judge/search/harden/reasons.h"

#include <fmt/format.h>

#include <algorithm>

#include "generators/values.h"
#include "judge/base/text.h"
#include "judge/problem/compose/shapes.h"

namespace judge {
namespace {

// Fewer items or letters have no shape.
constexpr std::int64_t min_shaped = 4;

// Says what a rule has made of its longest list.
class RuleOutcome {
 public:
  RuleOutcome(const Rule& rule, const MadeInput& made) : rule_(rule), draft_(made.draft) {
    std::set<std::string> sizes;
    for (const Rule& other : made.rules) {
      if (other.gives_size() && !rule.gives_size()) sizes.insert(other.names.front());
    }
    for (std::vector<std::size_t>& list : draft_.lists_of(rule.names.front(), sizes)) {
      read_count_ += list.size();
      if (list.size() > list_.size()) list_ = std::move(list);
    }
  }

  // Empty if there is nothing to tell.
  std::string description() const {
    if (list_.empty()) return "";
    const Field& field = draft_.field_of(list_.front());
    std::vector<std::string> parts;
    if (field.kind == Field::Kind::text ? has_word_shape()
        : rule_.names.size() > 1        ? has_pair_shape()
                                        : has_number_shape())
      parts.push_back(shape_description());
    if (has_order()) parts.emplace_back(rule_.order->description);
    const bool has_one_name = rule_.names.front() == rule_.names.back();
    if (!parts.empty())
      return fmt::format("{}: {}", has_one_name ? field.name : join(rule_.names, ", "),
                         join(parts, ", "));
    const bool is_one_integer = read_count_ == 1 && field.kind == Field::Kind::integer;
    return is_one_integer ? fmt::format("{} = {}", field.name, first().number) : "";
  }

 private:
  const InputDraft::Read& first() const { return draft_.reads[list_.front()]; }
  bool is_shape(std::string_view names) const { return is_listed(rule_.shape->name, names); }

  // As narrowed for a group.
  std::pair<std::int64_t, std::int64_t> bounds_of(std::size_t at) const {
    const InputDraft::Read& read = draft_.reads[at];
    return {std::clamp(rule_.min.value_or(read.low), read.low, read.high),
            std::clamp(rule_.max.value_or(read.high), read.low, read.high)};
  }

  // How many values there are to choose from. 0 if the bounds move, which bends any shape.
  WideInteger room(std::size_t part = 0) const {
    const auto bounds = bounds_of(list_.front());
    const auto is_alike = [&](std::size_t at) {
      return at + part < draft_.reads.size() && bounds_of(at + part) == bounds;
    };
    return std::ranges::all_of(list_, is_alike) ? WideInteger{bounds.second} - bounds.first + 1 : 0;
  }

  std::size_t different_values() const {
    std::vector<std::int64_t> numbers;
    numbers.reserve(list_.size());
    for (const std::size_t at : list_) numbers.push_back(draft_.reads[at].number);
    std::ranges::sort(numbers);
    return std::unique(numbers.begin(), numbers.end()) - numbers.begin();
  }

  // The others make the numbers distinct.
  bool order_keeps_values() const {
    return rule_.order == nullptr ||
           is_listed(rule_.order->name,
                     "shuffled sorted reversed nearly_sorted peak valley zigzag mirrored");
  }

  bool has_order() const {
    if (rule_.order == nullptr || std::ssize(list_) < min_shaped) return false;
    if (rule_.names.size() > 1) return true;
    return room() > 0 &&
           (order_keeps_values() ? different_values() > 2 : different_values() == list_.size());
  }

  // Every number is at or next to a multiple of 3.
  bool has_telling_divisors() const {
    return std::ranges::all_of(draft_.reads_of(rule_.source), [&](std::size_t at) {
      return draft_.size_of(at) > 3 || draft_.size_of(at) < -3;
    });
  }

  // Values beyond a bound are moved to it.
  bool is_clamped() const {
    return 4 * std::ranges::count_if(list_,
                                     [&](std::size_t at) {
                                       const auto [low, high] = bounds_of(at);
                                       return draft_.reads[at].number == low ||
                                              draft_.reads[at].number == high;
                                     }) >
           std::ssize(list_);
  }

  bool has_number_shape() const {
    const auto is_at_bound = [&](std::size_t at) {
      const auto [low, high] = bounds_of(at);
      return draft_.reads[at].number == (is_shape("arrays.least") ? low : high);
    };
    if (is_shape("arrays.least arrays.greatest"))
      return room() != 1 && std::ranges::all_of(list_, is_at_bound);
    const std::string_view family = rule_.shape->family();
    const bool is_sequence = is_listed(family, "derived queries") ||
                             is_shape("arrays.periodic arrays.walk arrays.steps");
    const bool is_constant = is_shape("arrays.equal") || family == "values";
    if ((family == "grids" && draft_.field_of(list_.front()).kind == Field::Kind::option) ||
        (!is_constant && different_values() == 1) ||
        (is_shape("arrays.tiny") && different_values() == list_.size()))
      return false;
    if (room() < 2 || !order_keeps_values() || (is_sequence && rule_.order != nullptr))
      return false;
    if (family == "values") return room() > 1000;
    if (is_shape("derived.multiples") && !has_telling_divisors()) return false;
    if (family == "derived" && is_clamped()) return false;
    const auto [low, high] = bounds_of(list_.front());
    if ((is_shape("arrays.tiny") && (low > 1 || high < -1)) ||
        (is_shape("arrays.negative") && low >= 0) || (is_shape("arrays.positive") && high <= 0))
      return false;
    if (std::ssize(list_) < min_shaped) return false;
    if (family == "hashes" || is_shape("arrays.consecutive arrays.spread arrays.doubling"))
      return different_values() == list_.size();
    return room() > 20 || is_listed(family, "cases queries grids") ||
           is_shape("arrays.uniform arrays.equal arrays.periodic arrays.outlier");
  }

  bool has_pair_shape() const {
    if (is_shape("intervals.matched") &&
        std::min(room(), room(1)) < 2 * WideInteger{std::ssize(list_)})
      return false;
    if (is_shape("networks.cycle") && std::ssize(list_) < room()) return false;
    return std::ssize(list_) >= min_shaped &&
           (rule_.shape->family() == "intervals" || std::min(room(), room(1)) >= min_shaped ||
            (rule_.shape->family() == "geometry" && room() >= min_shaped));
  }

  bool has_word_shape() const {
    // A shorter one collides with nothing.
    const std::int64_t least = is_shape("words.thue_morse")        ? 1024
                               : rule_.shape->family() == "hashes" ? 200
                                                                   : min_shaped;
    const auto is_long = [&](std::size_t at) { return draft_.size_of(at) >= least; };
    if (rule_.source == rule_.names.front() && list_.size() < 2) return false;
    return draft_.field_of(list_.front()).alphabet.size() > 1 &&
           std::ranges::any_of(list_, is_long) &&
           (rule_.shape->family() != "grids" || std::ssize(list_) >= min_shaped);
  }

  std::string shape_description() const {
    const std::string_view family = rule_.shape->family();
    std::string text(rule_.shape->description);
    if (family == "derived") text += " " + rule_.source;
    if (family == "trees" && std::ssize(list_) >= room()) text += " with more edges";
    return text;
  }

  const Rule& rule_;
  const InputDraft& draft_;
  std::vector<std::size_t> list_;
  std::size_t read_count_ = 0;
};

// "n = 500, s of length up to 9".
std::string sizes_in(const MadeInput& made) {
  std::vector<std::string> sizes;
  for (const Role& role : made.schema) {
    if (role.use != Role::Use::size && (!role.is_text() || role.has_fixed_length)) continue;
    Range seen = Range::none();
    for (const std::size_t read : made.draft.reads_of(role.field.name))
      seen.include(made.draft.size_of(read));
    if (seen.is_empty()) continue;
    const char* const relation = seen.low < seen.high ? "up to " : role.is_text() ? "" : "= ";
    sizes.push_back(fmt::format("{} {}{}{}", role.field.name, role.is_text() ? "of length " : "",
                                relation, format_number(seen.high)));
  }
  return join(sizes, ", ");
}

std::string what_holds_of(const Trait& trait, const MadeInput& made) {
  switch (trait.subject) {
    case Trait::Subject::rule:
      for (const Rule& rule : made.rules) {
        if (join(rule.names, ",") == trait.description)
          return RuleOutcome(rule, made).description();
      }
      return "";
    case Trait::Subject::answer:
      return std::ranges::count(made.answer_kinds, trait.description) > 0
                 ? "the answer has " + trait.description
                 : "";
    case Trait::Subject::runs:
      return made.is_enlarged ? "" : trait.description;
    case Trait::Subject::input:
      break;
  }
  // Random numbers that had to be put in order are told by that order.
  for (const Rule& rule : trait.key == plain_trait ? made.rules : std::vector<Rule>()) {
    if (rule.order != nullptr && !is_listed(rule.order->name, "shuffled distinct relabelled"))
      return RuleOutcome(rule, made).description();
  }
  // A validator reports a text by its length.
  for (const Role& role : made.schema) {
    const std::string equation = role.field.name + " = ";
    const bool is_worded = role.is_text() || role.field.kind == Field::Kind::option;
    if (is_worded && (trait.description.starts_with(equation) ||
                      trait.description.starts_with("some " + equation)))
      return replace_all(trait.description, " = ", " of length ");
  }
  return trait.description;
}

}  // namespace

std::string reason_for(const std::vector<Trait>& traits, const MadeInput& made) {
  constexpr std::size_t max_clauses = 3;
  std::vector<std::string> clauses;
  std::vector<std::string> of_runs;  // These say least of the input, so they come last.
  for (const Trait& trait : traits) {
    if (clauses.size() + of_runs.size() == max_clauses) break;
    std::vector<std::string>& kind =
        trait.subject == Trait::Subject::answer || trait.subject == Trait::Subject::runs ? of_runs
                                                                                         : clauses;
    std::string clause = what_holds_of(trait, made);
    if (!clause.empty() && std::ranges::count(kind, clause) == 0) kind.push_back(std::move(clause));
  }
  if (const std::string sizes = made.is_enlarged || clauses.empty() ? sizes_in(made) : "";
      !sizes.empty())
    clauses.push_back(sizes);
  clauses.insert(clauses.end(), of_runs.begin(), of_runs.end());
  return clauses.empty() ? "a new mix of values" : join(clauses, "; ");
}

}  // namespace judge

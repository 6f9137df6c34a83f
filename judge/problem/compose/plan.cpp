#include "judge/problem/compose/plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "generators/numbers.h"
#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/problem/compose/shapes.h"

namespace judge {
namespace {

constexpr std::string_view plain_size = "cases.each";

std::vector<std::string> between_commas(const std::string& text) {
  return words_of(replace_all(text, ",", " "));
}

std::string word_of(const Rule& rule) {
  const bool is_plain = rule.shape->name == plain_size;
  std::string word = join(rule.names, ",") + "=";
  word += is_plain ? std::to_string(rule.size) : std::string(rule.shape->name);
  const auto add = [&](std::string_view key, const auto& value) {
    word += fmt::format(",{}:{}", key, value);
  };
  if (!is_plain && rule.size != 0) add("size", rule.size);
  if (rule.lengths != nullptr) add("lengths", rule.lengths->name);
  if (rule.letters != Rule::Letters::usual)
    add("letters", rule.letters == Rule::Letters::all ? "all" : "shuffled");
  if (!rule.source.empty()) add("of", rule.source);
  if (rule.order != nullptr) add("order", rule.order->name);
  if (rule.min) add("min", *rule.min);
  if (rule.max) add("max", *rule.max);
  if (!is_plain && rule.seed != 0) add("seed", rule.seed);
  return word;
}

class RuleParser {
 public:
  explicit RuleParser(const std::string& word) : word_(word) {}

  Rule parse() && {
    const std::size_t equals = word_.find('=');
    if (equals == std::string::npos) refuse("expected NAME=SIZE or NAME=SHAPE");
    rule_.names = between_commas(word_.substr(0, equals));
    const std::vector<std::string> parts = between_commas(word_.substr(equals + 1));
    if (rule_.names.empty() || parts.empty()) refuse("expected NAME=SIZE or NAME=SHAPE");
    const auto size = detail::parse_number<std::int64_t>(parts.front());
    if (!size && std::isdigit(static_cast<unsigned char>(parts.front().front())) != 0)
      refuse("write a size in plain digits");
    rule_.size = size.value_or(0);
    rule_.shape = size ? shape_named(plain_size) : shape(parts.front());
    if (const std::size_t wanted = names_wanted(); rule_.names.size() != wanted)
      refuse(fmt::format("{} fills {}", parts.front(), count_of(wanted, "name")));
    for (const std::string& part : std::span(parts).subspan(1)) {
      const std::size_t colon = std::min(part.find(':'), part.size() - 1);
      set(part.substr(0, colon), part.substr(colon + 1));
    }
    if (rule_.shape->family() == "derived" && rule_.source.empty())
      refuse("say what it is made from, as in \",of:a\"");
    if (rule_.min && rule_.max && rule_.min > rule_.max) refuse("min is above max");
    if (rule_.size != 0 && !rule_.gives_size() && !rule_.shape->makes_words() &&
        !std::holds_alternative<Shape::OfGrid>(rule_.shape->make))
      refuse("this shape takes no size; the validator's count gives that");
    return std::move(rule_);
  }

 private:
  [[noreturn]] void refuse(const std::string& complaint) const {
    throw UsageError(fmt::format("\"{}\": {}", word_, complaint));
  }

  std::size_t names_wanted() const {
    const auto& make = rule_.shape->make;
    if (std::holds_alternative<Shape::OfWeighted>(make)) return 3;
    return std::holds_alternative<Shape::OfPairs>(make) ||
                   std::holds_alternative<Shape::OfTree>(make) ||
                   std::holds_alternative<Shape::OfNetwork>(make)
               ? 2
               : 1;
  }

  template <typename Named>
  [[noreturn]] void refuse_unknown(const char* what, const std::string& name,
                                   std::span<const Named> known) const {
    std::vector<std::string> names;
    for (const Named& one : known) names.emplace_back(one.name);
    refuse(fmt::format("there is no such {} as {}; {}", what, name, suggestion(name, names)));
  }

  const Shape* shape(const std::string& name) const {
    if (shape_named(name) == nullptr) refuse_unknown("shape", name, all_shapes());
    return shape_named(name);
  }

  std::int64_t integer(const std::string& text) const {
    const auto number = detail::parse_number<std::int64_t>(text);
    if (!number) refuse(fmt::format("expected an integer, found \"{}\"", text));
    return *number;
  }

  void set(const std::string& key, const std::string& value) {
    if (key == "size") {
      rule_.size = integer(value);
    } else if (key == "min" || key == "max") {
      (key == "min" ? rule_.min : rule_.max) = integer(value);
    } else if (key == "seed") {
      rule_.seed = integer(value);
    } else if (key == "of") {
      rule_.source = value;
    } else if (key == "lengths") {
      rule_.lengths = shape(value);
      if (rule_.lengths->family() != "cases") refuse("lengths takes a shape such as cases.even");
    } else if (key == "letters") {
      if (value != "all" && value != "shuffled") refuse("letters takes all or shuffled");
      if (!rule_.shape->makes_words()) refuse("only the shape of a word takes letters");
      rule_.letters = value == "all" ? Rule::Letters::all : Rule::Letters::shuffled;
    } else if (key == "order") {
      rule_.order = order_named(value, rule_.names.size() > 1);
      if (rule_.order != nullptr) return;
      if (order_named(value, rule_.names.size() == 1) == nullptr)
        refuse_unknown("order", value, all_orders());
      refuse(fmt::format("{} is an order of {}", value,
                         rule_.names.size() == 1 ? "pairs" : "single numbers"));
    } else {
      refuse(
          "expected size, lengths, letters, of, order, min, max or seed, each with : and a value");
    }
  }

  const std::string& word_;
  Rule rule_;
};

}  // namespace

bool Rule::gives_size() const { return shape->family() == "cases"; }

std::vector<std::string> words_of(const InputPlan& plan) {
  std::vector<std::string> words;
  for (const Rule& rule : plan.rules) words.push_back(word_of(rule));
  if (!plan.validator_arguments.empty()) words.emplace_back("--");
  words.insert(words.end(), plan.validator_arguments.begin(), plan.validator_arguments.end());
  return words;
}

InputPlan parse_plan(const std::vector<std::string>& words) {
  InputPlan plan;
  const auto end = std::ranges::find(words, "--");
  std::set<std::vector<std::string>> filled;
  for (auto word = words.begin(); word != end; ++word) {
    if (!filled.insert(plan.rules.emplace_back(RuleParser(*word).parse()).names).second)
      throw UsageError(fmt::format("\"{}\": an earlier rule fills that already", *word));
  }
  if (end != words.end()) plan.validator_arguments.assign(end + 1, words.end());
  return plan;
}

}  // namespace judge

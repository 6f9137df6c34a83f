#include "judge/search/inputs/probing.h"

#include <algorithm>
#include <cmath>

#include "generators/numbers.h"
#include "judge/search/inputs/planner.h"

namespace judge {
namespace {

constexpr std::int64_t farthest_value = 9'000'000'000'000'000'000;
constexpr std::int64_t farthest_size = 2'000'000;
constexpr std::array round_tenths{10, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90};

using Accepts = std::function<bool(std::int64_t)>;

// The numbers that bounds usually are, above `from` and up to `end`, rising.
std::vector<std::int64_t> round_numbers(std::int64_t from, std::int64_t end) {
  std::set<std::int64_t> all{0};
  for (int exponent = 0; exponent <= 18; ++exponent) {
    for (const int tenths : round_tenths) {
      const auto round = static_cast<std::int64_t>(std::pow(10.0L, exponent) * tenths / 10);
      all.insert({round, -round});
    }
  }
  return {all.upper_bound(from), all.upper_bound(std::max(from, end))};
}

// The greatest round number that is accepted, or else `from`. It goes up by tens, since a larger
// number may make a costlier input.
std::int64_t last_round(std::int64_t from, std::int64_t end, const Accepts& accepts) {
  const std::vector<std::int64_t> numbers = round_numbers(from, end);
  std::size_t passed = 0;
  for (std::size_t left = numbers.size(); passed < left;) {
    const bool has_failed = left < numbers.size();
    const std::size_t next = passed == 0  ? 0
                             : has_failed ? (passed + left) / 2
                                          : std::min(passed + round_tenths.size(), left) - 1;
    accepts(numbers[next]) ? passed = next + 1 : left = next;
  }
  return passed == 0 ? from : numbers[passed - 1];
}

// Likewise, but to the unit.
std::int64_t last_accepted(std::int64_t from, std::int64_t end, const Accepts& accepts) {
  if (from >= end || !accepts(from + 1)) return from;
  std::int64_t low = last_round(from + 1, end, accepts);
  if (low == end || !accepts(low + 1)) return low;
  for (std::int64_t high = round_numbers(low, end).at(0); high - low > 1;) {
    const std::int64_t middle = low + (high - low) / 2;
    (accepts(middle) ? low : high) = middle;
  }
  return low;
}

// Each experiment takes the whole example.
bool is_costly(const TokenGrid& example) {
  constexpr std::size_t max_tokens = 20'000;
  std::size_t tokens = 0;
  for (const TokenLine& line : example) tokens += line.size();
  return tokens > max_tokens;
}

// Changes one token of an example at a time.
class ValueProbe {
 public:
  ValueProbe(LearnedField& learned, const std::vector<TokenGrid>& examples, const IsLegal& is_legal)
      : learned_(learned), example_(examples.at(learned.least.example)), is_legal_(is_legal) {}

  void widen() {
    const Field::Kind kind = learned_.field.kind;
    if (kind == Field::Kind::option) return;
    if (kind != Field::Kind::text) learned_.unchecked = learned_.range;
    if (learned_.most_in_all == 0 || is_costly(example_)) return;
    const LearnedField before = learned_;
    kind == Field::Kind::text ? widen_text() : widen_number();
    // Once the time is up, everything is refused, which shows no bound.
    if (!is_legal_(text_of(example_))) learned_ = before;
  }

 private:
  void widen_number() {
    loosen_limit();
    Range& range = learned_.range;
    if (std::max(-range.low, range.high) >= farthest_value) return;
    // Such a number would hardly be legal, so the validator does not look.
    if (accepts(learned_.greatest, farthest_value) && accepts(learned_.least, -farthest_value))
      return;
    const std::int64_t low =
        -last_accepted(-std::llround(std::ceil(range.low)), farthest_value,
                       [&](auto one) { return accepts(learned_.least, -one); });
    if (low > -farthest_value) {
      range.low = std::min<Number>(range.low, low);
      learned_.unchecked.low = Range{}.low;
    }
    const std::int64_t high =
        learned_.limit ? 0
                       : last_accepted(std::llround(std::floor(range.high)), farthest_value,
                                       [&](auto one) { return accepts(learned_.greatest, one); });
    if (high == farthest_value) return;
    if (!learned_.limit) range.high = std::max<Number>(range.high, high);
    learned_.unchecked.high = Range{}.high;
  }

  bool accepts(const LearnedField::Spot& spot, const std::string& token) const {
    TokenGrid grid = example_;
    TokenLine& line = grid[spot.place.line];
    if (learned_.field.name.starts_with("line")) line.resize(1);
    line[spot.place.column] = token;
    return is_legal_(text_of(grid));
  }

  bool accepts(const LearnedField::Spot& spot, std::int64_t number) const {
    return accepts(spot, detail::with_decimals(std::to_string(number),
                                               std::max(0, learned_.field.min_decimals)));
  }

  // A few examples may keep below a count by chance.
  void loosen_limit() {
    const LearnedField::Spot& spot = learned_.greatest;
    if (!learned_.limit || spot.limit >= farthest_value || !accepts(spot, spot.limit + 1)) return;
    if (accepts(spot, spot.limit + 2)) {
      learned_.limit.reset();
    } else {
      ++learned_.limit->offset;
    }
  }

  void widen_text() {
    const LearnedField::Spot& spot = learned_.greatest;
    const TokenLine& line = example_[spot.place.line];
    if (line.empty()) return;
    const std::string& word = line[spot.place.column];
    std::string& alphabet = learned_.field.alphabet;
    // A validator that takes any letter at all says nothing about them.
    const auto takes = [&](char letter) { return accepts(spot, letter + word.substr(1)); };
    for (const std::string_view letters :
         {"abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789"}) {
      const std::size_t last_missing = letters.find_last_not_of(alphabet);
      if (last_missing == std::string::npos ||
          alphabet.find_first_of(letters) == std::string::npos || !takes(letters[last_missing]) ||
          takes('~'))
        continue;
      for (const char letter : letters) {
        if (alphabet.find(letter) == std::string::npos) alphabet += letter;
      }
      std::ranges::sort(alphabet);
    }
    if (learned_.has_given_length) return;
    const auto has_length = [&](std::int64_t length) {
      std::string repeated;
      while (std::ssize(repeated) < length) repeated += word;
      return accepts(spot, repeated.substr(0, length));
    };
    Range& range = learned_.range;
    const std::int64_t longest = last_round(std::llround(range.high), farthest_size, has_length);
    if (longest < farthest_size) range.high = longest;
    range.low =
        -last_round(-std::llround(range.low), -1, [&](auto one) { return has_length(-one); });
  }

  LearnedField& learned_;
  const TokenGrid& example_;
  const IsLegal& is_legal_;
};

// Tries shapes until one makes a legal input, and keeps to that one while it does.
class ShapeTrial {
 public:
  ShapeTrial(Compose compose, const IsLegal& is_legal)
      : compose_(std::move(compose)), is_legal_(is_legal) {}

  // `sizes` holds some of the names to a value.
  bool finds_legal(std::int64_t size, const Conditions& sizes, int draws) {
    if (schema_.empty()) return false;
    constexpr std::size_t cheap_bytes = 10'000;
    for (int draw = proven_ ? 0 : 1; draw <= draws; ++draw) {
      Blueprint blueprint = draw == 0 ? proven_.value() : planner_.draw(random_);
      for (Blueprint::Part& part : blueprint.parts) part.share = Blueprint::Share::full;
      const std::optional<InputDraft> draft =
          compose_input({blueprint.rules(size, sizes)}, compose_);
      const std::string text = draft ? draft->text() : "";
      if (draft && is_legal_(text)) {
        proven_ = std::move(blueprint);
        return true;
      }
      if (!draft || text.size() > cheap_bytes) draws = std::min(draws, proven_ ? 0 : 3);
    }
    return false;
  }

 private:
  Compose compose_;
  const IsLegal& is_legal_;
  InputSchema schema_ = infer_schema(compose_);
  Planner planner_{schema_, Scale::large};
  Random random_{1};
  std::optional<Blueprint> proven_;
};

// A count cannot change alone, so whole inputs are composed.
class SizeProbe {
 public:
  SizeProbe(LearnedFormat& format, std::vector<LearnedField*> sizes, const IsLegal& is_legal)
      : sizes_(std::move(sizes)),
        open_(opened(format)),
        trial_([this](const std::string& wishes) { return open_.compose(wishes); }, is_legal) {
    for (const LearnedField* size : sizes_) hold(usual_, size, size->greatest.value);
    if (format.layout().has_cases) hold(usual_, sizes_.front(), sizes_.front()->range.low);
  }

  std::size_t widen() {
    constexpr int first_draws = 60;
    if (sizes_.empty() || !trial_.finds_legal(20, usual_, first_draws)) return 0;
    for (LearnedField* size : sizes_) {
      lower(size);
      raise({size}, usual_);
    }
    // Vertices need edges, and edges vertices.
    for (std::size_t i = 0; i < sizes_.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        if (sizes_[j]->field.name == "cases") continue;
        const std::optional<Conditions> both = raise({sizes_[j], sizes_[i]}, usual_);
        if (!both) continue;
        raise({sizes_[i]}, *both);
        raise({sizes_[j]}, *both);
      }
    }
    return grown_.size();
  }

 private:
  LearnedFormat opened(LearnedFormat format) const {
    for (LearnedField& one : format.fields()) {
      const auto is_it = [&](const auto* size) { return size->field.name == one.field.name; };
      if (std::ranges::any_of(sizes_, is_it)) one.range = {0, farthest_size};
    }
    return format;
  }

  static void hold(Conditions& sizes, const LearnedField* size, Number value) {
    sizes[size->field.name] = {value, value};
  }

  void lower(LearnedField* size) {
    for (int least = 1; least < std::min<Number>(size->range.low, 4); ++least) {
      // The others may have to shrink with it.
      for (const int others : {least, least - 1, least + 1, INT_MAX}) {
        Conditions sizes = usual_;
        for (const LearnedField* other : sizes_)
          hold(sizes, other, std::min<Number>(others, usual_[other->field.name].low));
        hold(sizes, size, least);
        if (!trial_.finds_legal(least, sizes, 4)) continue;
        size->range.low = least;
        size->unchecked.include(least);
        return;
      }
    }
  }

  // Gives the sizes at which it ended, if that is beyond what was known.
  std::optional<Conditions> raise(const std::vector<LearnedField*>& raised, Conditions sizes) {
    const auto known = std::llround(
        std::ranges::min(raised, {}, [](auto* one) { return one->range.high; })->range.high);
    // Tests that go so far have met the bound, and a look beyond it is costly.
    constexpr std::int64_t full_size = 100'000;
    if (known >= full_size && known % (full_size / 2) == 0) return std::nullopt;
    const auto hold_at = [&](std::int64_t value) {
      for (const LearnedField* size : raised) hold(sizes, size, value);
    };
    const std::int64_t found = last_round(known, farthest_size, [&](std::int64_t value) {
      hold_at(value);
      return trial_.finds_legal(20, sizes, 30);
    });
    // Only a refusal shows that the validator looks at the size. Once the time is up, even the
    // usual sizes fail.
    if (found == known || found >= farthest_size || !trial_.finds_legal(20, usual_, 30))
      return std::nullopt;
    hold_at(found);
    for (LearnedField* size : raised) {
      grown_.insert(size);
      size->range.high = std::max<Number>(size->range.high, found);
      size->unchecked.include(size->range.high);
    }
    return sizes;
  }

  std::vector<LearnedField*> sizes_;
  LearnedFormat open_;
  ShapeTrial trial_;
  Conditions usual_;  // Those of the smallest example.
  std::set<const LearnedField*> grown_;
};

}  // namespace

std::size_t widen(LearnedFormat& format, const std::vector<TokenGrid>& examples,
                  const IsLegal& is_legal) {
  constexpr std::size_t max_sizes = 5;
  std::vector<LearnedField>& fields = format.fields();
  for (LearnedField& field : fields) {
    if (field.is_count) {
      field.limit.reset();
    } else {
      ValueProbe(field, examples, is_legal).widen();
    }
  }
  std::vector<LearnedField*> sizes;
  for (LearnedField& field : fields) {
    const auto is_limited = [&](const LearnedField& other) {
      return other.limit && other.limit->variable == field.variable;
    };
    const bool is_limit = field.variable >= 0 && !field.limit &&
                          field.range.high <= farthest_size &&
                          std::ranges::any_of(fields, is_limited);
    if ((field.is_count || is_limit) && sizes.size() < max_sizes) sizes.push_back(&field);
  }
  return is_costly(examples.front()) ? 0 : SizeProbe(format, std::move(sizes), is_legal).widen();
}

bool composes_legal_inputs(const Compose& compose, const IsLegal& is_legal) {
  return ShapeTrial(compose, is_legal).finds_legal(20, {}, 60);
}

}  // namespace judge

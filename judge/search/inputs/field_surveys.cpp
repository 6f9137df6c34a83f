#include "judge/search/inputs/field_surveys.h"

#include <algorithm>

#include "generators/numbers.h"

namespace judge {

std::optional<Number> measure_of(Field::Kind kind, const std::string& token) {
  if (kind == Field::Kind::integer) return integer_in(token);
  if (kind != Field::Kind::decimal) return token.size();
  if (!detail::is_plain_number(token, SIZE_MAX)) return std::nullopt;
  return detail::parse_number<double>(token);
}

void TokenSurvey::add(const std::string& token) {
  constexpr std::size_t max_kept_words = 50;
  constexpr std::size_t max_kept_length = 100;
  ++count_;
  are_integers_ = are_integers_ && integer_in(token);
  are_numbers_ = are_integers_ || (are_numbers_ && measure_of(Field::Kind::decimal, token));
  min_decimals_ = std::min(min_decimals_, detail::decimals_of(token));
  max_decimals_ = std::max(max_decimals_, detail::decimals_of(token));
  for (const char letter : token) letters_.set(static_cast<unsigned char>(letter));
  if (words_.size() < max_kept_words && token.size() < max_kept_length) words_.insert(token);
}

Field::Kind TokenSurvey::likeliest_kind(const std::string& alphabet) const {
  if (are_integers_) return Field::Kind::integer;
  if (are_numbers_ && max_decimals_ > 0) return Field::Kind::decimal;
  const bool are_keywords = words_.size() <= max_keywords && count_ >= 4 * words_.size();
  // Letters drawn at random would make no time or date.
  const auto digits = std::ranges::count_if(alphabet, [](char one) { return std::isdigit(one); });
  const bool have_a_form = digits >= 4 && alphabet.find_first_of(":/-,.") != std::string::npos;
  return !words_.empty() && (are_keywords || have_a_form) ? Field::Kind::option : Field::Kind::text;
}

void TokenSurvey::describe(Field& field, std::optional<Field::Kind> kind) const {
  for (char letter = ' '; letter <= '~'; ++letter) {
    if (letters_[letter]) field.alphabet += letter;
  }
  if (field.alphabet.empty()) field.alphabet = "a";
  field.kind = kind.value_or(likeliest_kind(field.alphabet));
  if (field.kind == Field::Kind::option) field.options.assign(words_.begin(), words_.end());
  if (field.kind != Field::Kind::decimal) return;
  field.decimals = static_cast<int>(max_decimals_);
  field.min_decimals = static_cast<int>(min_decimals_);
}

void LimitSurvey::add(std::int64_t value, std::int64_t position) {
  greatest_ = std::max(greatest_.value_or(value), value);
  over_position_ = std::max(over_position_, static_cast<Number>(value) - position);
  if (position >= 20 && value > position / 2) is_near_position_ = true;
}

void LimitSurvey::end_case(std::span<const std::int64_t> variables) {
  if (!greatest_) return;
  ++cases_;
  standings_.resize(variables.size());
  for (std::size_t i = 0; i < variables.size(); ++i) {
    const Number excess = static_cast<Number>(*greatest_) - variables[i];
    standings_[i].excess = std::max(standings_[i].excess, excess);
    if (*greatest_ > 0 && *greatest_ >= variables[i] / 2) ++standings_[i].near;
    if (*greatest_ > 0 && excess >= -1) ++standings_[i].reached;
  }
  greatest_.reset();
}

std::optional<LearnedField::Limit> LimitSurvey::limit() const {
  using Limit = LearnedField::Limit;
  if (is_near_position_ && over_position_ <= 1)
    return Limit{Limit::position, over_position_ == 1 ? 1 : 0};
  std::optional<Limit> best;
  for (std::size_t most = 0, i = 0; i < standings_.size(); ++i) {
    const Standing& one = standings_[i];
    if (one.excess > 0 || 3 * one.near < cases_ || one.near + one.reached <= most) continue;
    most = one.near + one.reached;
    best = {static_cast<int>(i), one.excess < 0 ? -1 : 0};
  }
  return best;
}

}  // namespace judge

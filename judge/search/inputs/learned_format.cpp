#include "judge/search/inputs/learned_format.h"

#include <algorithm>

#include "generators/composer.h"
#include "judge/base/text.h"
#include "judge/search/inputs/field_surveys.h"

namespace judge {
namespace {

constexpr std::size_t max_keyword_length = 40;
constexpr std::int64_t max_composed_reads = 3'000'000;
constexpr std::int64_t max_composed_letters = 40'000'000;

using FieldKind = Field::Kind;
using FieldLimit = LearnedField::Limit;

bool is_number(FieldKind kind) { return kind == FieldKind::integer || kind == FieldKind::decimal; }

std::int64_t value_of(FieldLimit limit, const std::vector<std::int64_t>& variables,
                      std::int64_t position) {
  return limit.variable == FieldLimit::position
             ? position + limit.offset
             : std::max(variables[limit.variable], 0L) + limit.offset;
}

}  // namespace

template <typename Visit>
bool LearnedFormat::walk(const LaidOutCase& one, const Visit& visit) const {
  for (std::size_t block = 0; block < forms_.size(); ++block) {
    const Form& form = forms_[block];
    for (std::int64_t position = 0; const TokenLine& line : one.blocks[block]) {
      const auto see = [&](std::size_t field, std::size_t column) {
        visit(field, line[column], line, column, position);
      };
      if (form.style == Style::free) {
        visit(form.lead, join(line, " "), line, 0, position);
      } else if (form.style == Style::alike) {
        for (std::size_t i = 0; i < line.size(); ++i, ++position) see(form.lead, i);
        continue;
      } else if (form.style == Style::counted) {
        if (line.empty() || integer_in(line[0]) != std::ssize(line) - 1) return false;
        for (std::size_t i = 0; i < line.size(); ++i) see(form.lead + (i > 0 ? 1 : 0), i);
      } else {
        const std::size_t first = form.style == Style::by_kind ? 1 : 0;
        const auto kind = form.columns.find(first == 1 && !line.empty() ? line[0] : "");
        if (kind == form.columns.end() || first + kind->second.size() != line.size()) return false;
        if (first == 1) see(form.lead, 0);
        for (std::size_t i = first; i < line.size(); ++i) see(kind->second[i - first], i);
      }
      ++position;
    }
  }
  return true;
}

class LearnedFormat::Learner {
 public:
  Learner(LearnedFormat& format, const std::vector<TokenGrid>& examples)
      : format_(format), fields_(format.fields_), examples_(examples) {
    for (const TokenGrid& example : examples)
      cases_.push_back(lay_out(example, format.layout_).value_or(std::vector<LaidOutCase>()));
  }

  void learn() {
    if (format_.layout_.has_cases) fields_[add_field("cases")].is_count = true;
    for (std::size_t block = 0; block < format_.layout_.blocks.size(); ++block) add_form(block);
    learn_kinds();
    learn_limits();
    learn_ranges();
    name_fields();
  }

 private:
  std::size_t add_field(const char* stem) {
    fields_.push_back({.field = {.name = stem}, .range = Range::none()});
    known_variables_.push_back(variables_);
    return fields_.size() - 1;
  }

  std::vector<std::size_t> add_columns(std::size_t count) {
    std::vector<std::size_t> columns(count);
    for (std::size_t& column : columns) column = add_field("column");
    return columns;
  }

  struct LineKinds {
    std::map<std::string, std::size_t> widths;  // By the first token; empty if that tells nothing.
    bool are_counted = true;
    std::size_t most_lines = 0;
  };

  LineKinds kinds_of_lines(std::size_t block) const {
    LineKinds kinds;
    bool tells = true;
    for (const std::vector<LaidOutCase>& cases : cases_) {
      for (const LaidOutCase& one : cases) {
        kinds.most_lines = std::max(kinds.most_lines, one.blocks[block].size());
        for (const TokenLine& line : one.blocks[block]) {
          if (line.empty() || line[0].size() > max_keyword_length)
            return {.widths = {}, .are_counted = false};
          kinds.are_counted = kinds.are_counted && integer_in(line[0]) == std::ssize(line) - 1;
          tells = tells &&
                  kinds.widths.emplace(line[0], line.size()).first->second == line.size() &&
                  kinds.widths.size() <= TokenSurvey::max_keywords;
        }
      }
    }
    if (!tells) kinds.widths.clear();
    return kinds;
  }

  void add_form(std::size_t index) {
    using enum LayoutBlock::Shape;
    const LayoutBlock& block = format_.layout_.blocks[index];
    Form& form = format_.forms_.emplace_back(Form{Style::alike});
    if (block.shape == list || block.shape == word) {
      form.lead = add_field(block.shape == list ? "list" : "word");
      fields_.back().has_given_length = block.shape == word;
      return;
    }
    const LineKinds kinds = block.has_variables() ? LineKinds{} : kinds_of_lines(index);
    // A small graph's first column has few values too.
    const bool has_kinds = !kinds.widths.empty() &&
                           (block.shape == ragged ? !kinds.are_counted || kinds.most_lines >= 50
                            : integer_in(kinds.widths.begin()->first)
                                ? block.width.offset > 1 && kinds.most_lines >= 50
                                : block.width.offset > 1);
    if (has_kinds) {
      form = {Style::by_kind, add_field("kind")};
      for (const auto& [kind, width] : kinds.widths) form.columns[kind] = add_columns(width - 1);
    } else if (block.shape == ragged) {
      form = {kinds.are_counted ? Style::counted : Style::free,
              add_field(kinds.are_counted ? "count" : "line")};
      if (kinds.are_counted) add_field("list");
    } else {
      form.style = Style::columns;
      std::vector<std::size_t>& columns = form.columns[""];
      if (!block.has_variables()) columns = add_columns(block.width.offset);
      while (std::ssize(columns) < block.width.offset) columns.push_back(add_variable());
    }
  }

  std::size_t add_variable() {
    const bool is_count = format_.layout_.is_count(variables_);
    const std::size_t index = add_field(is_count ? "count" : "number");
    fields_[index].is_count = is_count;
    fields_[index].variable = variables_++;
    return index;
  }

  void learn_kinds() {
    std::vector<TokenSurvey> surveys(fields_.size());
    for (const std::vector<LaidOutCase>& cases : cases_) {
      for (const LaidOutCase& one : cases)
        format_.walk(one, [&](std::size_t field, const std::string& token, auto&&...) {
          surveys[field].add(token);
        });
    }
    for (std::size_t i = 0; i < fields_.size(); ++i) {
      Field& field = fields_[i].field;
      std::optional<FieldKind> kind;
      if (field.name == "word" || field.name == "line") kind = FieldKind::text;
      if (field.name == "kind") kind = FieldKind::option;
      surveys[i].describe(field, kind);
    }
  }

  void learn_limits() {
    std::vector<LimitSurvey> surveys(fields_.size());
    for (const std::vector<LaidOutCase>& cases : cases_) {
      for (const LaidOutCase& one : cases) {
        format_.walk(one,
                     [&](std::size_t field, const std::string& token, const TokenLine& /*line*/,
                         std::size_t /*column*/, std::int64_t position) {
                       if (fields_[field].field.kind == FieldKind::integer)
                         surveys[field].add(integer_in(token).value_or(0), position);
                     });
        for (std::size_t i = 0; i < fields_.size(); ++i)
          surveys[i].end_case(std::span(one.variables).first(known_variables_[i]));
      }
    }
    for (std::size_t i = 0; i < fields_.size(); ++i) fields_[i].limit = surveys[i].limit();
  }

  void learn_ranges() {
    for (std::size_t example = 0; example < cases_.size(); ++example) {
      if (cases_[example].empty()) continue;
      if (format_.layout_.has_cases) see(fields_[0], {example, {}, Number(cases_[example].size())});
      std::vector<std::int64_t> amounts(fields_.size());
      for (const LaidOutCase& one : cases_[example]) {
        format_.walk(one, [&](std::size_t index, const std::string& token, const TokenLine& line,
                              std::size_t column, std::int64_t position) {
          LearnedField& field = fields_[index];
          const Place place{static_cast<std::size_t>(&line - examples_[example].data()), column};
          see(field, {example, place, measure_of(field.field.kind, token).value_or(0),
                      field.limit ? value_of(*field.limit, one.variables, position) : 0});
          amounts[index] += field.field.kind == FieldKind::text ? std::ssize(token) : 1;
          field.most_in_all = std::max(field.most_in_all, amounts[index]);
        });
      }
    }
    for (LearnedField& field : fields_) {
      if (field.range.is_empty()) field.range = {0, 0};  // No example has it.
    }
  }

  static void see(LearnedField& field, const LearnedField::Spot& spot) {
    if (field.range.is_empty()) field.least = field.greatest = spot;
    field.range.include(spot.value);
    if (spot.example != field.least.example) return;
    if (spot.value < field.least.value) field.least = spot;
    if (spot.value >= field.greatest.value) field.greatest = spot;
  }

  void name_fields() {
    std::map<std::string, int> counts;
    for (LearnedField& one : fields_) {
      std::string& name = one.field.name;
      if (name == "number" && !is_number(one.field.kind)) name = "word";
      if (name != "cases") name += std::to_string(++counts[name]);
    }
  }

  LearnedFormat& format_;
  std::vector<LearnedField>& fields_;
  const std::vector<TokenGrid>& examples_;
  std::vector<std::vector<LaidOutCase>> cases_;  // Of each example.
  int variables_ = 0;
  std::vector<std::size_t> known_variables_;  // For each field, how many come before it.
};

// Reads the format from a Composer, as a validator does.
class LearnedFormat::Writer {
 public:
  Writer(const LearnedFormat& format, const std::string& wishes) : format_(format) {
    composer_.start(wishes, &lines_);
  }

  std::shared_ptr<const InputDraft> write() {
    std::int64_t cases = 1;
    if (format_.layout_.has_cases) {
      cases = integer_in(read(0)).value_or(0);
      composer_.note_separator('\n');
    }
    for (; cases > 0; --cases) {
      variables_.clear();
      for (std::size_t block = 0; block < format_.forms_.size(); ++block) {
        if (!write_block(format_.layout_.blocks[block], format_.forms_[block])) return nullptr;
      }
    }
    return std::make_shared<const InputDraft>(parse_draft(lines_));
  }

 private:
  bool write_block(const LayoutBlock& block, const Form& form) {
    const std::int64_t lines = block.lines.value(variables_);
    width_ = std::max(0L, block.width.value(variables_));
    const bool is_word = block.shape == LayoutBlock::Shape::word;
    if (lines * width_ > (is_word ? max_composed_letters : max_composed_reads)) return false;
    position_ = 0;
    for (std::int64_t line = 0; line < lines; ++line) {
      if (form.style == Style::alike) {
        write_list(form.lead, is_word ? 1 : width_, true);
      } else {
        write_line(form);
        ++position_;
      }
      composer_.note_separator('\n');
      if (++reads_ > 2 * max_composed_reads || std::ssize(lines_) > 3 * max_composed_letters)
        return false;
    }
    return true;
  }

  void write_list(std::size_t field, std::int64_t count, bool is_whole_line) {
    for (std::int64_t i = 0; i < count && reads_ <= 2 * max_composed_reads; ++i) {
      if (i > 0 || !is_whole_line) composer_.note_separator(' ');
      read(field);
      if (is_whole_line) ++position_;
    }
  }

  void write_line(const Form& form) {
    const std::string lead = form.style == Style::columns ? "" : read(form.lead);
    if (form.style == Style::free) return;
    if (form.style == Style::counted)
      return write_list(form.lead + 1, integer_in(lead).value_or(0), false);
    for (bool is_first = lead.empty(); const std::size_t column : form.columns.at(lead)) {
      if (!std::exchange(is_first, false)) composer_.note_separator(' ');
      const std::string token = read(column);
      if (format_.fields_[column].variable >= 0)
        variables_.push_back(integer_in(token).value_or(-1));
    }
  }

  std::string read(std::size_t index) {
    ++reads_;
    const LearnedField& learned = format_.fields_[index];
    const Field& field = learned.field;
    if (field.kind == FieldKind::option) return composer_.option(field.name, field.options);
    if (field.kind == FieldKind::decimal) {
      return composer_.decimal(field.name, static_cast<double>(learned.range.low),
                               static_cast<double>(learned.range.high), field.decimals,
                               field.min_decimals);
    }
    const auto low = static_cast<std::int64_t>(learned.range.low);
    auto high = static_cast<std::int64_t>(learned.range.high);
    if (learned.has_given_length) return composer_.text(field.name, width_, width_, field.alphabet);
    if (field.kind == FieldKind::text) return composer_.text(field.name, low, high, field.alphabet);
    if (learned.limit) {
      const std::int64_t limit = value_of(*learned.limit, variables_, position_);
      high = std::max(
          low, learned.is_count || learned.unchecked.high < limit ? std::min(high, limit) : limit);
    }
    return composer_.integer(field.name, low, high);
  }

  const LearnedFormat& format_;
  std::string lines_;
  detail::Composer composer_;
  std::vector<std::int64_t> variables_;
  std::int64_t width_ = 0;
  std::int64_t position_ = 0;
  std::int64_t reads_ = 0;  // And line ends.
};

LearnedFormat::LearnedFormat(InputLayout layout, const std::vector<TokenGrid>& examples)
    : layout_(std::move(layout)) {
  Learner(*this, examples).learn();
}

bool LearnedFormat::has_free_lines() const {
  return std::ranges::count(forms_, Style::free, &Form::style) > 0;
}

std::shared_ptr<const InputDraft> LearnedFormat::compose(const std::string& wishes) const {
  return Writer(*this, wishes).write();
}

std::optional<LearnedFormat::Reading> LearnedFormat::read(const TokenGrid& grid) const {
  const std::optional<std::vector<LaidOutCase>> cases = lay_out(grid, layout_);
  if (!cases) return std::nullopt;
  Reading reading;
  std::vector<ValueStats> stats(fields_.size(), {Range::none(), Range::none()});
  std::vector<std::int64_t> amounts(fields_.size());
  if (layout_.has_cases) {
    stats[0] = {{Number(cases->size()), Number(cases->size())}, fields_[0].range};
    reading.is_in_range = stats[0].allowed.contains(stats[0].seen);
  }
  for (const LaidOutCase& one : *cases) {
    const auto see = [&](std::size_t index, const std::string& token, const TokenLine& /*line*/,
                         std::size_t /*column*/, std::int64_t position) {
      const LearnedField& learned = fields_[index];
      const Field& field = learned.field;
      const std::optional<Number> value = measure_of(field.kind, token);
      Range allowed = learned.range;
      if (learned.limit && !learned.is_count)
        allowed.high = value_of(*learned.limit, one.variables, position);
      amounts[index] += field.kind == FieldKind::text ? std::ssize(token) : 1;
      reading.is_in_range &=
          value && (learned.has_given_length || allowed.contains({*value, *value})) &&
          amounts[index] <= learned.most_in_all &&
          (field.kind != FieldKind::text ||
           token.find_first_not_of(field.alphabet) == std::string::npos) &&
          (field.kind != FieldKind::option || std::ranges::count(field.options, token) > 0);
      if (!value || field.kind == FieldKind::option || learned.has_given_length) return;
      reading.keeps_unchecked_bounds &= learned.unchecked.contains({*value, *value});
      stats[index].seen.include(*value);
      stats[index].allowed.include(allowed.low);
      stats[index].allowed.include(allowed.high);
    };
    if (!walk(one, see)) return std::nullopt;
  }
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    if (!stats[i].seen.is_empty()) reading.stats[fields_[i].field.name] = stats[i];
  }
  return reading;
}

TokenGrid tidy_grid_of(std::string_view text) {
  TokenGrid grid = grid_of(replace_all(std::string(text), "\r\n", "\n"));
  for (TokenLine& line : grid) std::erase(line, "");
  return grid;
}

}  // namespace judge

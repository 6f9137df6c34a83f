#include "judge/search/inputs/schema.h"

#include <algorithm>

#include "generators/values.h"

namespace judge {
namespace {

constexpr std::int64_t surveyed_size = 6;
constexpr std::size_t max_surveyed_names = 60;
constexpr std::int64_t max_size = 10'000'000;

// Each read gets another value, so that every kind of query comes up.
std::shared_ptr<const InputDraft> raised(InputDraft draft, const std::string& name,
                                         std::int64_t turn, const Compose& compose) {
  for (const std::int64_t most : {surveyed_size, std::int64_t{1}}) {
    for (std::int64_t next = turn; const std::size_t at : draft.reads_of(name)) {
      InputDraft::Read& read = draft.reads[at];
      const std::int64_t least = values::clamp(0, read.low, read.high);
      const std::int64_t room = values::clamp(WideInteger{read.high} - least, 0, most);
      const std::int64_t number = least + room - next++ % (room + 1);
      if (draft.field_of(at).kind == Field::Kind::text) {
        draft.texts[read.number].assign(number, draft.field_of(at).alphabet.front());
      } else {
        read.number = number;
      }
    }
    if (auto composed = compose(draft.wishes())) return composed;
  }
  return nullptr;
}

// A small input in which every name is read.
InputDraft sample_of(InputDraft draft, const Compose& compose) {
  for (std::set<std::string> done; done.size() < max_surveyed_names;) {
    const std::vector<std::string> names = draft.names();
    const auto name = std::ranges::find_if(names, [&](auto& one) { return !done.contains(one); });
    if (name == names.end()) break;
    done.insert(*name);
    if (const auto composed = raised(draft, *name, 0, compose)) draft = *composed;
  }
  return draft;
}

struct Influence {
  bool counts = false;
  bool bounds = false;
};

// Adds the names whose bounds it moves to `bounded`.
Influence influence_of(const std::string& name, const InputDraft& sample, const Compose& compose,
                       std::set<std::string>& bounded) {
  const std::shared_ptr<const InputDraft> other = raised(sample, name, 1, compose);
  if (!other) return {.counts = true};
  Influence influence{.counts = other->reads.size() != sample.reads.size()};
  for (std::size_t i = 0; i < std::min(other->reads.size(), sample.reads.size()); ++i) {
    if (other->field_of(i).name != sample.field_of(i).name) influence.counts = true;
  }
  for (const std::string& governed : sample.names()) {
    const std::vector<std::size_t> before = sample.reads_of(governed);
    const std::vector<std::size_t> after = other->reads_of(governed);
    const std::size_t compared = influence.counts ? 1 : before.size();
    for (std::size_t i = 0; i < std::min({compared, before.size(), after.size()}); ++i) {
      const InputDraft::Read& was = sample.reads[before[i]];
      const InputDraft::Read& is = other->reads[after[i]];
      if (was.low == is.low && was.high == is.high) continue;
      influence.bounds = true;
      if (was.high != is.high) bounded.insert(governed);
    }
  }
  return influence;
}

// The integer that is read this much later on the same line, if any.
std::string follower(const InputDraft& draft, std::size_t read, std::size_t distance) {
  for (std::size_t i = read; i < read + distance; ++i) {
    if (draft.reads[i].separators != InputDraft::space || i + 1 == draft.reads.size()) return "";
  }
  const Field& field = draft.field_of(read + distance);
  return field.kind == Field::Kind::integer ? field.name : "";
}

void find_pair(Role& role, const InputDraft& sample, const std::set<std::string>& sizes) {
  const std::vector<std::size_t> reads = sample.reads_of(role.field.name);
  const std::string partner = follower(sample, reads.front(), 1);
  const std::string third = follower(sample, reads.front(), 2);
  if (partner.empty() || sizes.contains(partner) || third == role.field.name) return;
  const std::int64_t high = sample.reads[reads.front()].high;
  const std::int64_t other = sample.reads[reads.front() + 1].high;
  const WideInteger gap = WideInteger{high} - other;
  if ((gap < -1 || gap > 1) && std::min(high, other) < 1000) return;
  role.partner = partner;
  if (third != partner && !sizes.contains(third)) role.weight = third;
}

void describe_layout(InputSchema& schema, const InputDraft& sample) {
  std::set<std::string> sizes;
  for (const Role& role : schema) {
    if (role.use == Role::Use::size) sizes.insert(role.field.name);
  }
  std::set<std::string> partners;
  for (Role& role : schema) {
    for (const auto& list : sample.lists_of(role.field.name, sizes)) {
      const auto lines = std::ranges::count(list, InputDraft::line_end, [&](std::size_t read) {
        return sample.reads[read].separators;
      });
      role.is_list |= list.size() > 1;
      role.is_table |= lines > 1 && std::ssize(list) > 2 * lines;
    }
    if (role.use == Role::Use::value && role.field.kind == Field::Kind::integer &&
        role.is_repeated && !role.has_few_values && !partners.contains(role.field.name)) {
      find_pair(role, sample, sizes);
      partners.insert(role.partner);
    }
  }
  for (Role& role : schema)
    role.is_paired = !role.partner.empty() || partners.contains(role.field.name);
  // All else is read again for each case.
  Role& first = schema.front();
  first.counts_cases =
      first.use == Role::Use::size &&
      std::ranges::all_of(std::span(schema).subspan(1), &Role::is_repeated) &&
      std::ranges::any_of(std::span(schema).subspan(1), [](const Role& role) {
        return role.use == Role::Use::size || (role.is_text() && !role.has_fixed_length);
      });
}

}  // namespace

InputSchema infer_schema(const Compose& compose) {
  const std::shared_ptr<const InputDraft> least = compose("");
  if (!least || least->reads.empty()) return {};
  const InputDraft sample = sample_of(*least, compose);
  std::vector<std::string> names = sample.names();
  names.resize(std::min(names.size(), max_surveyed_names));

  InputSchema schema;
  std::set<std::string> bounded;
  std::set<std::string> counts;
  for (const std::string& name : names) {
    const std::vector<std::size_t> reads = sample.reads_of(name);
    if (reads.empty()) continue;
    const InputDraft::Read& first = sample.reads[reads.front()];
    Role& role = schema.emplace_back(Role{.field = sample.field_of(reads.front())});
    const bool is_option = role.field.kind == Field::Kind::option;
    const Influence influence = influence_of(name, sample, compose, bounded);
    role.steers = influence.counts || influence.bounds;
    role.is_repeated = reads.size() > 1;
    if (!bounded.contains(name)) role.greatest = first.high;
    role.has_fixed_length = role.is_text() && first.low == first.high;
    role.is_index = bounded.contains(name) && first.high <= 100;
    role.has_few_values = !role.is_text() && !bounded.contains(name) &&
                          (is_option || WideInteger{first.high} - first.low < 6);
    if (role.has_few_values && role.steers && (role.is_repeated || is_option)) {
      role.use = Role::Use::selector;
    } else if (influence.counts && role.field.kind == Field::Kind::integer) {
      role.use = Role::Use::size;
      counts.insert(name);
    }
  }
  // A number of vertices counts nothing, but bounds others, and comes once beside each count.
  for (Role& role : schema) {
    const auto lists = sample.lists_of(role.field.name, counts);
    if (role.use == Role::Use::value && role.steers && role.field.kind == Field::Kind::integer &&
        sample.reads[lists.front().front()].high <= max_size &&
        std::ranges::all_of(lists, [](const auto& list) { return list.size() == 1; }))
      role.use = Role::Use::size;
  }
  if (!schema.empty()) describe_layout(schema, sample);
  return schema;
}

}  // namespace judge

#include "judge/search/harden/merits.h"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "judge/base/text.h"
#include "judge/search/novelty.h"

namespace judge {
namespace {

// Answers of each kind come from another part of a solution, or need a wider type.
std::string kind_of_word(const std::string& word) {
  char* end = nullptr;
  const double number = std::strtod(word.c_str(), &end);
  if (*end != '\0')
    return word.size() <= 12 && std::isalpha(static_cast<unsigned char>(word[0])) != 0 ? word : "";
  if (number == 0 || number == 1 || number == -1) return fmt::format("{:g}", number + 0);
  const double size = std::abs(number);
  return fmt::format("{} number{}", number < 0 ? "a negative" : "a",
                     size >= 0x1p53   ? " beyond 2^53"
                     : size >= 0x1p31 ? " beyond 2^31"
                     : size >= 1e6    ? " beyond a million"
                     : size >= 100    ? " beyond 100"
                                      : " within 100");
}

void add_answer_kinds(const std::string& answer, double weight, std::vector<Trait>& traits) {
  constexpr std::size_t max_kinds = 4;
  std::set<std::string> kinds;
  const std::vector<std::string> words = words_of(answer);
  for (const std::string& word : words) kinds.insert(kind_of_word(word));
  kinds.erase("");
  // Such words are made of the input's letters, and are no kinds of answer.
  if (kinds.size() > max_kinds || (words.size() == 1 && words[0].size() > 3 &&
                                   lower_case(words[0]) == words[0] && kinds.contains(words[0]))) {
    std::erase_if(kinds, [](const std::string& kind) {
      return !kind.starts_with("a ") && kind.find_first_of("01") == std::string::npos;
    });
  }
  for (const std::string& kind : kinds)
    traits.push_back({"answer " + kind, weight, "the answer has " + kind});
  // Most mistakes stay unseen where the answer is trivial, as it often is for random data.
  const bool is_telling =
      std::ranges::any_of(kinds, [](auto& kind) { return kind.starts_with("a "); }) ||
      kinds.size() > 1;
  if (is_telling) traits.push_back({"telling", weight, "", true});
}

void add_behaviours(const Coverage& coverage, std::uint32_t program, Scale scale,
                    std::vector<std::uint32_t>& behaviours) {
  for (std::uint32_t place = 0; place < coverage.sites.size(); ++place) {
    const Coverage::Site site = coverage.sites[place];
    const auto add = [&](std::uint32_t kind, int value) {
      behaviours.push_back(program << 20 | place << 8 | kind << 5 |
                           static_cast<std::uint32_t>(value));
    };
    if (site.hits > 0)
      add(0, scale == Scale::small ? class_of_hits(site.hits) / 2 : site.hits / 255);
    // Equal, off by one, or only somewhere on that side.
    if (site.below > 0) add(1, std::max(0, site.below - 62));
    if (site.above > 0) add(2, std::max(0, site.above - 62));
    if (site.magnitude > 30) add(3, std::min(31, site.magnitude / 8));
  }
}

}  // namespace

std::vector<Trait> bounds_reached(const InputStats& stats, const Conditions& when) {
  std::vector<Trait> traits;
  for (const auto& fact : stats) {
    const std::string& name = fact.first;
    const Range& seen = fact.second.seen;
    const Range& allowed = fact.second.allowed;
    if (std::isinf(allowed.low)) {
      traits.push_back({name + format_number(seen.low), 8, name + " = " + format_number(seen.low)});
      continue;
    }
    const Range condition = when.contains(name) ? when.at(name) : Range{};
    const auto add = [&](const char* side, Number bound) {
      const std::string equation = name + " = " + format_number(bound);
      if (seen.low == bound || seen.high == bound) traits.push_back({name + side, 12, equation});
      if (seen.low == bound && seen.high == bound)
        traits.push_back({"only " + name + side, 5, equation});
    };
    add(" low", std::max(allowed.low, condition.low));
    add(" high", std::min(allowed.high, condition.high));
    if (allowed.low < 0 && seen.high < 0)
      traits.push_back({name + " negative", 5, "every " + name + " is negative"});
    if (seen.low == seen.high && seen.low == allowed.low + 1)
      traits.push_back({name + " next", 2, ""});
  }
  return traits;
}

Merits merits_of(const Trial& trial, Scale scale, const Conditions& when) {
  const Candidate& tried = trial.candidate;
  Merits merits;
  // A few numbers have no shape.
  constexpr std::size_t min_shaped_words = 6;
  if (tried.blueprint &&
      (scale == Scale::large || words_of(tried.text).size() >= min_shaped_words ||
       tried.draft == nullptr || !tried.draft->texts.empty()))
    merits.traits = tried.blueprint->traits(scale);
  if (scale == Scale::small && tried.stats)
    std::ranges::move(bounds_reached(*tried.stats, when), std::back_inserter(merits.traits));
  add_answer_kinds(trial.answer, scale == Scale::small ? 6 : 4, merits.traits);
  for (std::uint32_t program = 0; program < trial.coverage.size(); ++program) {
    if (trial.coverage[program])
      add_behaviours(*trial.coverage[program], program, scale, merits.behaviours);
  }
  return merits;
}

}  // namespace judge

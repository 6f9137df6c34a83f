#include "judge/course/problem_names.h"

#include <fmt/format.h>

#include <span>

#include "judge/base/error.h"
#include "judge/base/pattern.h"
#include "judge/base/text.h"
#include "judge/course/names.h"

namespace judge {
namespace {

// Gaps count only between numbers: "p1-2" is not "p12".
std::string name_key(std::span<const std::string> parts) {
  std::string key;
  for (std::size_t i = 0; i < parts.size(); ++i)
    key += (i > 0 && is_number(parts[i - 1]) && is_number(parts[i]) ? " " : "") + parts[i];
  return key;
}

}  // namespace

void ProblemNames::add(const Problem& problem, bool is_graded, const std::string& letter) {
  std::vector keys{name_key(name_parts(problem.id)), name_key(name_parts(problem.title))};
  std::erase(keys, "");
  problems_.push_back({problem.id,
                       is_graded,
                       std::move(keys),
                       problem.hand_in.patterns,
                       {},
                       name_key(name_parts(letter))});
}

void ProblemNames::choose(const std::string& id, const std::string& pattern) {
  std::vector<std::string> ids;
  for (Names& problem : problems_) {
    if (problem.id == id) return problem.chosen.push_back(pattern);
    ids.push_back(problem.id);
  }
  throw UsageError(fmt::format("--match names no problem \"{}\"; {}", id, suggestion(id, ids)));
}

std::vector<std::string> ProblemNames::named_by(std::string_view name) const {
  for (const Names& problem : problems_) {
    if (problem.id == name) return {problem.id};
  }
  const std::string key = name_key(name_parts(name));
  std::vector<std::string> ids = with_key(key);
  if (const std::string id = with_letter(key); !id.empty() && std::ranges::count(ids, id) == 0)
    ids.push_back(id);
  return ids;
}

bool ProblemNames::is_letter(std::string_view name) const {
  const std::string key = name_key(name_parts(name));
  return with_key(key).empty() && !with_letter(key).empty();
}

std::string ProblemNames::with_letter(const std::string& key) const {
  const std::optional<Match> bare = find_match(R"(\A (?: problem | task ) (.+))", key);
  for (const Names& problem : problems_) {
    if (!key.empty() && (problem.letter == key || (bare && problem.letter == (*bare)[1])))
      return problem.id;
  }
  return "";
}

ProblemNames::Mentions ProblemNames::mentions_in(std::string_view name) const {
  const std::vector<std::string> parts = name_parts(name);
  std::set<std::string> ids;
  std::vector<std::string> others;
  // A longer name hides a shorter one within it, as "two_sum" does "sum".
  std::size_t covered = 0;
  for (std::size_t start = 0; start < parts.size(); ++start) {
    for (std::size_t end = parts.size(); end > std::max(start, covered); --end) {
      for (const std::string& id :
           with_key(name_key(std::span(parts).subspan(start, end - start)))) {
        ids.insert(id);
        covered = end;
      }
    }
    if (start >= covered) others.push_back(parts[start]);
  }
  if (ids.empty() && !others.empty() && name.back() >= 'A' && name.back() <= 'Z') {
    if (const std::string id = with_letter(others.back()); !id.empty()) {
      ids.insert(id);
      others.pop_back();
    }
  }
  // A pattern such as "test1_q2*" spells a part of the problem's name too.
  for (const Names& problem : problems_) {
    for (const std::string& pattern : problem.configured) {
      if (!matches_glob(lower_case(pattern.substr(0, pattern.rfind('.'))), lower_case(name)))
        continue;
      for (const std::string& word : name_parts(pattern)) {
        if (const auto found = std::ranges::find(others, word); found != others.end())
          others.erase(found);
      }
    }
  }
  return {{ids.begin(), ids.end()}, others};
}

std::vector<std::string> ProblemNames::configured_for(const std::vector<std::string>& paths) const {
  return fitting(&Names::configured, paths);
}

std::vector<std::string> ProblemNames::chosen_for(const std::vector<std::string>& paths) const {
  return fitting(&Names::chosen, paths);
}

std::vector<std::string> ProblemNames::unused_choices() const {
  std::vector<std::string> unused;
  for (const Names& problem : problems_) {
    for (const std::string& pattern : problem.chosen) {
      if (!used_patterns_.contains(pattern)) unused.push_back(problem.id + "=" + pattern);
    }
  }
  return unused;
}

bool ProblemNames::is_graded(const std::string& id) const {
  const auto problem = std::ranges::find(problems_, id, &Names::id);
  return problem != problems_.end() && problem->is_graded;
}

std::string ProblemNames::only_graded() const {
  if (std::ranges::count_if(problems_, &Names::is_graded) != 1) return "";
  return std::ranges::find_if(problems_, &Names::is_graded)->id;
}

std::vector<std::string> ProblemNames::with_key(const std::string& key) const {
  std::vector<std::string> ids;
  for (const Names& problem : problems_) {
    if (std::ranges::count(problem.keys, key) > 0) ids.push_back(problem.id);
  }
  return ids;
}

std::vector<std::string> ProblemNames::fitting(std::vector<std::string> Names::*patterns,
                                               const std::vector<std::string>& paths) const {
  const auto fits = [&](const std::string& pattern) {
    return std::ranges::any_of(paths, [&](const std::string& path) {
      return matches_glob(lower_case(pattern), lower_case(path));
    });
  };
  std::vector<std::string> ids;
  for (const Names& problem : problems_) {
    std::vector<std::string> fitted;
    std::ranges::copy_if(problem.*patterns, std::back_inserter(fitted), fits);
    if (!fitted.empty()) ids.push_back(problem.id);
    used_patterns_.insert(fitted.begin(), fitted.end());
  }
  return ids;
}

}  // namespace judge

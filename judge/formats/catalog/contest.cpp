#include <fmt/format.h>

#include <algorithm>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/formats/catalog/catalog.h"
#include "judge/formats/catalog/formats.h"

// Which contest the problems of a command line make.
namespace judge {
namespace {

// As far up as a package's links may reach. Empty if there is none.
fs::path contest_above(fs::path folder, const fs::path& outermost) {
  for (int depth = 0; depth < 3 && folder != outermost; ++depth) {
    folder = folder.parent_path();
    if (is_contest(folder)) return folder;
  }
  return {};
}

}  // namespace

Catalog::Membership Catalog::membership_of(const std::string& argument) {
  if (is_id(argument)) {
    const bool has_contest = project().contest().has_value();
    return {argument, argument, {has_contest ? project().root() / config_file_name : ""}, true};
  }
  Place place = place_of(argument);
  const std::vector<fs::path> packages = search_folder(place.folder).packages;
  // `problem` says what is wrong with it.
  if (packages.size() != 1 && archive_stem(argument).empty()) return {argument, "", {}, true};
  if (packages.size() == 1) {
    const fs::path root = fs::canonical(packages.front());
    const bool is_named = packages.front() == place.folder;
    place.folder =
        contest_above(root, place.unpacked ? fs::canonical(place.unpacked->path()) : outermost_);
    if (!place.folder.empty() || !place.unpacked)
      return {argument, root.filename(), place, is_named};
  }
  return {argument,
          archive_stem(place.archive),
          {contest_above(fs::canonical(place.archive), outermost_)},
          true};
}

std::optional<Contest> Catalog::contest_at(const Place& place, const Warn& warn) {
  if (place.folder.empty()) return std::nullopt;
  if (!fs::is_directory(place.folder)) return project().contest();
  try {
    const std::optional<DescribedContest> described = read_contest(place.folder);
    if (!described) return std::nullopt;
    for (const std::string& warning : described->warnings) warn(place.for_the_user(warning));
    return described->contest;
  } catch (const UsageError& error) {
    throw UsageError(place.for_the_user(error.what()));
  } catch (const fs::filesystem_error& error) {
    throw UsageError(place.for_the_user(
        fmt::format("cannot read {}: {}", shown(error.path1()), error.code().message())));
  }
}

// For a contest that lists none. Each keeps its letter when only some are named.
void Catalog::list_all(Contest& contest, const Place& place,
                       const std::vector<Membership>& members) {
  if (!fs::is_directory(place.folder)) {
    for (const std::string& id : project().problem_ids()) contest.problems.push_back({"", id});
    return;
  }
  for (const fs::path& package : search_folder(place.folder).packages)
    contest.problems.push_back({"", package.filename()});
  for (const Membership& member : members) {
    if (std::ranges::count(contest.problems, member.name, &ContestProblem::argument) == 0)
      contest.problems.push_back({"", member.name});
  }
}

std::vector<ContestProblem> Catalog::as_listed(const std::vector<ContestProblem>& listed,
                                               const Place& place, std::vector<Membership> members,
                                               const Warn& warn) {
  const std::string where = place.for_the_user(shown(place.folder));
  const bool is_whole = std::ranges::count(members, false, &Membership::is_named) > 0;
  // Of namesakes, the one nearest to the contest's file is meant.
  std::ranges::stable_sort(members, {}, [](const Membership& member) {
    return std::ranges::count(member.argument, '/');
  });
  const auto member_named = [&](const std::string& name) {
    return std::ranges::find_if(members, [&](const Membership& member) {
      return member.name == name && member.contest.folder == place.folder;
    });
  };
  std::vector<ContestProblem> found;
  for (const auto& [letter, name] : listed) {
    auto member = member_named(name);
    if (member == members.end() &&
        std::ranges::count(listed, letter, &ContestProblem::argument) == 0)
      member = member_named(letter);  // Archives often go by their letters.
    if (member != members.end()) {
      found.push_back({letter, member->argument});
      members.erase(member);
    } else if (is_whole) {
      warn(fmt::format("problem {} of the contest in {}, {}, is missing", letter, where, name));
    }
  }
  if (found.empty()) {
    warn(fmt::format("the contest in {} does not apply: it lists none of these problems", where));
    return found;
  }
  // One that is added gets no letter that the contest has for another.
  Contest extended{.problems = listed};
  for (const Membership& member : members) {
    warn(fmt::format("{} is {} the contest in {}, which does not list it", member.argument,
                     member.is_named ? "added to" : "left out of", where));
    if (member.is_named) extended.problems.push_back({"", member.argument});
  }
  fill_in_letters(extended);
  found.insert(found.end(), extended.problems.begin() + std::ssize(listed),
               extended.problems.end());
  return found;
}

Contest Catalog::contest(const std::vector<std::string>& given, const Warn& warn) {
  // A contest that is named itself goes before any other within it.
  const std::string whole = given.empty() ? "./" : given.front();
  Place named = given.size() > 1 || is_id(whole) ? Place() : place_of(whole);
  const bool is_named =
      !named.folder.empty() && is_contest(named.folder) && !is_package(named.folder);
  if (is_named) named.folder = fs::canonical(named.folder);

  Contest plain;
  std::vector<Membership> members;
  std::map<fs::path, Place> places;
  for (const std::string& argument : problem_arguments(given, warn)) {
    Membership& member = members.emplace_back(membership_of(argument));
    member.is_named &= std::ranges::count(given, argument) > 0;
    if (is_named && !is_id(argument)) member.contest = named;
    if (!member.contest.folder.empty()) places.emplace(member.contest.folder, member.contest);
    plain.problems.push_back({"", argument});
  }
  fill_in_letters(plain);
  if (places.size() > 1)
    warn("these are problems of several contests, so no contest's rules apply");
  if (places.size() != 1) return plain;

  const Place& place = places.begin()->second;
  std::optional<Contest> contest = contest_at(place, warn);
  if (!contest) return plain;
  contest->is_described = true;
  if (contest->problems.empty()) list_all(*contest, place, members);
  fill_in_letters(*contest);
  contest->problems = as_listed(contest->problems, place, std::move(members), warn);
  return contest->problems.empty() ? plain : *contest;
}

}  // namespace judge

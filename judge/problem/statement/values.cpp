#include "judge/problem/statement/values.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace judge {
namespace {

using NamedValues = std::map<std::string, NamedValue>;

// A bound that depends on the input, as in k ≤ n, differs between tests. Then the loosest counts.
void add_bound(NamedValues& values, const std::string& name, Number bound) {
  if (std::isinf(bound)) return;
  NamedValue& known = values.try_emplace(name, NamedValue{bound}).first->second;
  auto& loosest = std::get<Number>(known.value);
  if (loosest == bound) return;
  loosest = name.ends_with("max") ? std::max(loosest, bound) : std::min(loosest, bound);
  known.doubt = fmt::format(
      "the validator's bound differs between tests, and {} is only the loosest of those",
      format_number(loosest));
}

void add_group(const Group& group, const NamedValues& bounds, NamedValues& values) {
  NamedValues own = bounds;
  if (std::isfinite(group.points)) own["points"] = {Number{group.points}};
  // `sign` turns a lower bound into an upper one.
  const auto tighten = [&](const std::string& name, Number limit, Number sign) {
    const auto bound = bounds.find(name);
    if (std::isinf(limit)) return;
    if (bound == bounds.end() || sign * limit <= sign * std::get<Number>(bound->second.value))
      own[name] = {limit};
  };
  for (const auto& [variable, range] : group.when) {
    tighten(variable + ".min", range.low, -1);
    tighten(variable + ".max", range.high, 1);
  }
  for (auto& [name, value] : own) {
    value.is_of_group = true;
    values[group.name + "." + name] = std::move(value);
  }
}

}  // namespace

NamedValues named_values(const Problem& problem, const Suite& suite) {
  NamedValues bounds;
  for (const TestCase& test : suite.tests) {
    for (const auto& [name, stats] : test.stats) {
      add_bound(bounds, name + ".min", stats.allowed.low);
      add_bound(bounds, name + ".max", stats.allowed.high);
    }
  }
  NamedValues values = bounds;
  for (const Group& group : problem.scoring.groups) add_group(group, bounds, values);
  if (!problem.limits.lacks_time) values["time_limit"] = {Number{suite.limits.time_s}};
  values["memory_limit"] = {static_cast<Number>(suite.limits.memory_mib)};
  if (std::isfinite(problem.scoring.points)) values["points"] = {Number{problem.scoring.points}};
  const CompareOptions& comparison = problem.checker_options.comparison;
  const auto add = [&](const char* name, const std::optional<Tolerance>& tolerance) {
    if (tolerance) values[name] = {Number{tolerance->approximate}};
  };
  add("float_absolute_tolerance", comparison.absolute);
  add("float_relative_tolerance", comparison.relative);
  if (comparison.absolute == comparison.relative) add("float_tolerance", comparison.absolute);
  for (const auto& [name, value] : problem.statement.constants) values[name] = {value};
  return values;
}

std::string number_as_tex(Number number) {
  if (number < 0) return "-" + number_as_tex(-number);
  std::string digits = format_number(number);
  const auto scaled = [](const std::string& factor, int exponent) {
    return fmt::format("{}10^{{{}}}", factor == "1" ? "" : factor + " \\cdot ", exponent);
  };
  if (const std::size_t mark = digits.find('e'); mark != std::string::npos)
    return scaled(digits.substr(0, mark), std::stoi(digits.substr(mark + 1)));
  if (digits.size() > 5 && digits.find_first_not_of('0', 1) == std::string::npos)
    return scaled(digits.substr(0, 1), static_cast<int>(digits.size()) - 1);
  const std::size_t whole = std::min(digits.size(), digits.find('.'));
  for (std::size_t at = whole; whole > 4 && at > 3; at -= 3) digits.insert(at - 3, "\\,");
  return digits;
}

}  // namespace judge

#pragma once

#include <set>

#include "judge/base/pattern.h"
#include "judge/problem/statement/faults.h"
#include "judge/problem/statement/marks.h"
#include "judge/problem/statement/values.h"

namespace judge {

// Puts values in the place of a statement's {{names}}. {{subtasks}} and the samples' names become
// marks of `slot` elements, with a "name" and a "line".
class Names {
 public:
  // In LaTeX, prose and formulas are not told apart before pandoc has read them.
  enum class Context { prose, code, formula, latex };

  Names(std::map<std::string, NamedValue> values, Marks& marks, StatementFaults& faults)
      : values_(std::move(values)), marks_(marks), faults_(faults) {}

  RewriteRule rule(Context context, const std::function<SourcePlace(std::size_t)>& place_of_line);
  std::string filled(std::string_view text, Context context, const SourcePlace& start);

  // Of what can only be a name.
  std::string value_of(const std::string& name, Context context, const SourcePlace& place);

  // Those that were asked for, such as "small.points".
  const std::set<std::string>& group_values() const { return group_values_; }

 private:
  bool is_name(const std::string& word, Context context) const;
  void complain_of(const std::string& name, const SourcePlace& place);

  std::map<std::string, NamedValue> values_;
  Marks& marks_;
  StatementFaults& faults_;
  std::size_t filled_bytes_ = 0;
  std::set<std::string> group_values_;
};

}  // namespace judge

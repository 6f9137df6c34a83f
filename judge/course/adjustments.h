#pragma once

#include "judge/base/times.h"
#include "judge/course/course.h"
#include "judge/course/roster_index.h"

// The teacher's file of extensions and changes to marks.
namespace judge {

// What the file says of one student's times.
struct OwnTimes {
  std::optional<Moment> deadline{};
  bool is_waived = false;  // There is no deadline.
  std::optional<Moment> handed_in{};

  bool is_extended() const { return deadline || is_waived; }
};

struct AdjustmentRow {
  std::string place;               // For messages.
  std::vector<std::string> names;  // Each is a name, an id, an address or a team's name.
  OwnTimes times{};
  std::optional<double> points{};
  std::optional<double> total{};
  std::string reason{};
  std::string note{};
};

// An extension such as "2 days" counts from `deadline`. What is not clear is a UsageError.
std::vector<AdjustmentRow> read_adjustments(const fs::path& file,
                                            const std::optional<Moment>& deadline,
                                            Progress& progress);

// The indices of those in `people` whom the row is for: one student, or a team. If it fits nobody,
// or may mean several, that is a UsageError.
std::vector<std::size_t> people_named_in(const AdjustmentRow& row, const Roster& people,
                                         const RosterIndex& index);

// Rows that contradict or repeat each other are a UsageError.
void apply_row(const AdjustmentRow& row, Student& student, OwnTimes& times);

}  // namespace judge

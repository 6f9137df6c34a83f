#pragma once

#include "judge/search/trial.h"

namespace judge {

// A series of inputs to try, each of which may depend on the trials of those that came at least
// `lookahead` before it. So the series is the same however many workers run it.
class InputSeries {
 public:
  // Any thread may call it, and it may not touch what the series changes.
  using Maker = std::function<Candidate(Worker&)>;

  virtual ~InputSeries() = default;

  virtual std::size_t lookahead() const { return 32; }

  // Empty if there are no more.
  virtual Maker next() = 0;

  // Gets the trials in the series' order.
  virtual void learn(const Trial& /*trial*/) {}
};

}  // namespace judge

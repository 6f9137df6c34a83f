#pragma once

#include <mutex>

#include "judge/search/oracle.h"

namespace judge {

// Runs mutants through the tests as far as their first failure or loss of credit, starting with the
// tests that have killed the most for their time. Any thread may call it.
class MutantTester {
 public:
  enum class Passage { killed, survived, stalled };

  // Times the original on each test. If it fails one, that is a DataError.
  MutantTester(Engine& engine, const Oracle& oracle, const Suite& suite, const Program& original);

  // Stops each run that takes far longer than the original's. That proves nothing, so a mutant that
  // fails in no other way has only `stalled`.
  Passage run_briefly(const Program& mutant, Worker& worker);

  // Under the real time limit. Never `stalled`.
  Passage run_in_full(const Program& mutant, Worker& worker);

 private:
  std::vector<std::size_t> likely_killers_first();
  bool loses_credit(const TestResult& result, std::size_t test) const;
  Passage note_kill(std::size_t test);

  const Oracle& oracle_;
  const Suite& suite_;
  std::vector<TestResult> usual_;  // The original's.
  std::mutex mutex_;
  std::vector<double> kills_;
};

}  // namespace judge

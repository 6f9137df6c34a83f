#pragma once

#include <atomic>
#include <mutex>

#include "judge/problem/testdata/generation.h"
#include "judge/search/deadline.h"
#include "judge/search/inputs/draft_edits.h"
#include "judge/search/trial.h"

namespace judge {

// Makes inputs for one problem, from its validator and its generators. Any thread may call it.
class InputMaker {
 public:
  // No count or length is larger.
  static constexpr std::int64_t greatest_size = 5'000'000;

  InputMaker(Engine& engine, const Problem& problem, const Prepared& prepared,
             const Oracle& oracle);

  Engine& engine() const { return engine_; }
  const Oracle& oracle() const { return oracle_; }

  // Empty if nothing can compose.
  const InputSchema& schema() const { return schema_; }

  // Of the reference.
  const Keywords& keywords() const { return keywords_; }

  // The problem's own within the scope, the smallest first.
  const std::vector<const TestCase*>& tests() const { return tests_; }

  bool has_generators() const { return !recipes_.empty(); }

  // What narrows the search on this problem, for the user to know; empty if nothing does.
  const std::string& limitation() const { return limitation_; }

  InputPlan plan_of(const Blueprint& blueprint, std::int64_t size) const;
  Candidate composed(const Blueprint& blueprint, std::int64_t size, Worker& worker,
                     const Deadline* deadline = nullptr) const;

  // As a recipe would make it; empty if it cannot. The plan loses the rules that fill nothing.
  InputDraft planned(InputPlan& plan, const Deadline& deadline, Worker& worker) const;

  // The size, at most `size`, at which its input has about so many bytes.
  std::int64_t size_for(const Blueprint& blueprint, std::int64_t size, std::int64_t bytes,
                        Worker& worker) const;

  // Its input at `size`, or else at the greatest size below that at which it is legal.
  Candidate largest(const Blueprint& blueprint, std::int64_t size, std::int64_t max_bytes,
                    const Deadline& deadline, Worker& worker) const;

  Candidate edited(InputDraft draft, std::span<const Operands> compared, Random& random,
                   Worker& worker) const;

  // Composes it again if a change to it `steers`.
  Candidate finished(InputDraft draft, bool steers, Worker& worker) const;

  // As in drafts.h.
  std::shared_ptr<const InputDraft> draft_of(const std::string& text, Worker& worker) const;
  std::vector<InputDraft> every_draft(std::size_t most, const Deadline& deadline,
                                      Worker& worker) const;

  // From one of the problem's recipes, with a new seed. It is stopped soon if it `scales_down`.
  Candidate generated(Random& random, bool scales_down, Worker& worker,
                      const Deadline* deadline = nullptr) const;

 private:
  // It gives up once a deadline has passed.
  Compose composer(Worker& worker, double& effort_s, const Deadline* deadline = nullptr) const;

  Engine& engine_;
  const Oracle& oracle_;
  std::vector<const TestCase*> tests_;
  std::vector<Recipe> recipes_;
  std::map<fs::path, Generator> generators_;
  InputSchema schema_;
  Keywords keywords_;
  std::string limitation_;
  mutable std::atomic<bool> has_warned_ = false;  // Of a generator that fails on a new seed.

  // What the validator made of short wishes. Most inputs start from the same few sizes.
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::shared_ptr<const InputDraft>> outlines_;
  mutable std::size_t outlined_reads_ = 0;
};

}  // namespace judge

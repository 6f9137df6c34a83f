#pragma once

#include "judge/audit/inputs/sheet.h"
#include "judge/audit/inputs/survey.h"
#include "judge/audit/stress/referee.h"
#include "judge/testset/generation.h"

namespace judge {

// An input to try, which may yet prove illegal.
struct Candidate {
  std::string text;
  std::string origin;              // Such as "an edit of sample/1".
  const TestCase* test = nullptr;  // If it is one of the problem's own.
};

// An endless series of inputs: small ones, then the problem's tests, then a few of the largest, and
// from there on a mix. Each depends on the seed and its number alone. Any thread may call it.
class Supply {
 public:
  Supply(Workshop& workshop, const Problem& problem, const Suite& suite, const Referee& referee,
         std::uint64_t seed);

  // Another series, of tiny inputs alone.
  Supply tiny_only() const;

  // None if this number gives no input.
  std::optional<Candidate> at(std::size_t number, std::size_t worker) const;

  // Whether there is nothing at this number or after it.
  bool is_spent(std::size_t number) const;

  // What narrows the search on this problem, for the user to know; empty if nothing does.
  const std::string& limitation() const { return limitation_; }

 private:
  void study_tests();
  void study_validator();
  Compose composer(std::size_t worker) const;

  std::optional<Candidate> small(Random& random, std::int64_t size, std::size_t worker) const;
  std::optional<Candidate> invented(Random& random, std::int64_t size, std::size_t worker) const;
  std::optional<Candidate> edited_test(Random& random) const;
  std::optional<Candidate> generated(Random& random, bool scales_down, std::size_t worker) const;

  Workshop& workshop_;
  const Problem& problem_;
  const Referee& referee_;
  std::uint64_t seed_;
  std::size_t first_small_inputs_ = 0;
  bool is_tiny_only_ = false;
  std::vector<const TestCase*> tests_;  // Smallest first.
  std::vector<Sheet> small_tests_;      // The first few of those.
  std::vector<std::int64_t> landmarks_;
  std::map<fs::path, Generator> generators_;
  std::optional<Program> validator_;
  std::optional<Survey> survey_;
  std::string limitation_;
};

}  // namespace judge

#include "judge/search/harden/mutant_jury.h"

#include <map>
#include <set>

#include "judge/search/mutate/mutations.h"

namespace judge {
namespace {

constexpr double compiling_share = 0.6;
constexpr std::size_t screening_inputs = 40;
constexpr std::size_t max_screening_failures = 24;
constexpr int max_timeouts = 2;
constexpr std::int64_t max_answer_bytes = 16 * kibibyte;

double effort_of_compiling(const Source& source, const Program& program) {
  const fs::path extension = fs::path(source.own_unit()).extension();
  return program.language().compile.empty() || extension == ".py" ? 0.05
         : extension == ".c"                                      ? 0.1
                                                                  : 0.5;
}

// A slip at a boundary is the likeliest to need a rare input, so those have the better chance.
std::vector<Mutation> likeliest_first(const Source& source, std::uint64_t seed) {
  std::vector<Mutation> mutations =
      mutations_of(source.files.at(source.own_unit()), syntax_of(source.own_unit()));
  Random random(seed);
  random.shuffle(mutations);
  std::multimap<double, Mutation> ranked;
  for (Mutation& mutation : mutations) {
    const bool is_slight = mutation.kind == "comparison" || mutation.kind == "off-by-one";
    ranked.emplace(random.real(0, is_slight ? 1 : 2), std::move(mutation));
  }
  mutations.clear();
  for (auto& [rank, mutation] : ranked) mutations.push_back(std::move(mutation));
  return mutations;
}

class MutantJury {
 public:
  MutantJury(const Search& search, const Deadline& deadline)
      : engine_(search.engine()),
        oracle_(search.oracle()),
        task_(oracle_.task()),
        deadline_(deadline) {}

  MutantFailures run(std::span<const Candidate> inputs, std::uint64_t seed, double effort_s) && {
    const Source& source = oracle_.answering_source();
    const double compiling_s = effort_of_compiling(source, oracle_.reference());
    std::vector<Mutation> mutations = likeliest_first(source, seed);
    mutations.resize(std::min(mutations.size(),
                              static_cast<std::size_t>(compiling_share * effort_s / compiling_s)));
    const Stage stage(engine_.progress, "trying mutants", 2 * mutations.size());
    tests_.resize(inputs.size());
    Places screening;
    for (std::size_t i = 0; i < inputs.size(); i += 1 + inputs.size() / screening_inputs)
      screening.push_back(i);
    answer(inputs, screening);
    std::vector<Juror> jurors = screen(mutations, screening, stage);
    if (jurors.empty()) return std::move(failures_);

    Places affordable;
    double left_s = (1 - compiling_share) * effort_s / static_cast<double>(jurors.size() + 1);
    for (std::size_t i = 0; i < inputs.size() && left_s > 0; ++i) {
      left_s -= effort_of_run(jurors.front().mutant->program, inputs[i].bytes());
      if (!std::ranges::binary_search(screening, i)) affordable.push_back(i);
    }
    answer(inputs, affordable);
    in_time(jurors.size(), deadline_, [&](std::size_t i, Worker& worker) {
      judge(jurors[i], affordable, worker);
      stage.advance();
    });
    for (Juror& juror : jurors) failures_.inputs.push_back(std::move(juror.failed));
    return std::move(failures_);
  }

 private:
  using Places = std::vector<std::size_t>;

  struct Juror {
    std::optional<Suspect> mutant{};
    Places failed{};
    int timeouts = 0;
  };

  void in_time(std::size_t count, const Deadline& deadline,
               const std::function<void(std::size_t, Worker&)>& step) {
    engine_.executor.for_each(count, [&](std::size_t i, Worker& worker) {
      if (!deadline.has_passed()) step(i, worker);
    });
    failures_.ran_out_of_time |= deadline.has_passed();
  }

  void answer(std::span<const Candidate> inputs, const Places& places) {
    in_time(places.size(), deadline_, [&](std::size_t i, Worker& worker) {
      std::shared_ptr<const Coverage> unused;
      std::optional<TestCase> test =
          oracle_.answered(DataFile::holding(inputs[places[i]].text), worker, &unused);
      if (test && test->answer.size <= max_answer_bytes) tests_[places[i]] = std::move(test);
    });
  }

  std::vector<Juror> screen(const std::vector<Mutation>& mutations, const Places& screening,
                            const Stage& stage) {
    std::vector<Juror> jurors(mutations.size());
    in_time(jurors.size(), Deadline(0.6 * deadline_.left_s()), [&](std::size_t i, Worker& worker) {
      jurors[i].mutant = build(mutated(oracle_.answering_source(), mutations[i]), worker);
      if (jurors[i].mutant) judge(jurors[i], screening, worker);
      stage.advance();
    });
    std::set<std::string> programs;
    std::erase_if(jurors, [&](const Juror& juror) {
      return !juror.mutant || juror.failed.size() > max_screening_failures ||
             juror.timeouts == max_timeouts ||
             !programs.insert(juror.mutant->program.identity()).second;
    });
    return jurors;
  }

  // No verdict comes of it, so the quickest build will do.
  std::optional<Suspect> build(const Source& source, Worker& worker) const {
    std::optional<Program> program =
        oracle_.reference_probe()
            ? build_probe(source, SearchBuild::served, task_, engine_.toolchain, worker)
            : engine_.toolchain.build(source, worker, Reuse::likely).program;
    if (!program) return std::nullopt;
    return Suspect{*program, program};
  }

  void judge(Juror& juror, const Places& places, Worker& worker) const {
    for (const std::size_t place : places) {
      if (juror.timeouts == max_timeouts || deadline_.has_passed()) return;
      const std::optional<TestCase>& test = tests_[place];
      if (!test) continue;
      std::shared_ptr<const Coverage> unused;
      const Verdict verdict = oracle_.probe(juror.mutant.value(), *test, worker, unused).verdict;
      // An endless loop may also end by filling the output or the memory, which is as dear.
      if (verdict == Verdict::time_limit || verdict == Verdict::output_limit ||
          verdict == Verdict::memory_limit) {
        ++juror.timeouts;
      } else if (verdict != Verdict::accepted) {
        juror.failed.push_back(place);
      }
    }
  }

  Engine& engine_;
  const Oracle& oracle_;
  const Task<Tool>& task_;
  const Deadline& deadline_;
  std::vector<std::optional<TestCase>> tests_;  // For each input.
  MutantFailures failures_;
};

}  // namespace

MutantFailures try_mutants(const Search& search, std::span<const Candidate> inputs,
                           std::uint64_t seed, double effort_s, const Deadline& deadline) {
  return MutantJury(search, deadline).run(inputs, seed, effort_s);
}

}  // namespace judge

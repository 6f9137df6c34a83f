#include "judge/scoring/batch/batch.h"

#include <limits>
#include <nlohmann/json.hpp>

#include "judge/run/engine/machine.h"
#include "judge/scoring/batch/collect.h"
#include "judge/scoring/batch/plan.h"
#include "judge/scoring/batch/sealed_file.h"
#include "judge/scoring/batch/slurm.h"
#include "judge/tests/support/support.h"

namespace judge {
namespace {

struct Warnings : Progress {
  void warn(const std::string& message) override { text += message; }
  std::string text;
};

class TwoSubmissions : public testing::Test {
 protected:
  Batch planned() {
    const FoundSubmissions found{{{{"a.c", "c", {}, {}, {}}}, {{"b.c", "c", {}, {}, {}}}}, {}};
    const auto no_command = [](const std::string& /*name*/) { return ""; };
    write_batch(folder, {suite, found, {}, false, 1, no_command}, warnings);
    return Batch(folder);
  }

  std::string warnings_for(const Machine& first, const Machine& second) {
    const Batch batch = planned();
    Result result;
    result.language = "c";
    result.host = "w1";
    batch.publish(batch.entries(0)[0], {result, first});
    result.host = "w2";
    batch.publish(batch.entries(0)[1], {result, second});
    collect(batch, warnings);
    return warnings.text;
  }

  TempDir parent;
  fs::path folder = parent.path() / "batch";
  Suite suite;
  Warnings warnings;
};

TEST_F(TwoSubmissions, LikeMachinesGiveNoWarning) {
  EXPECT_EQ(warnings_for({"Xeon", "gcc 12"}, {"Xeon", "gcc 12"}), "");
}

TEST_F(TwoSubmissions, MixedProcessorsAndCompilersAreNamedWithTheirHosts) {
  EXPECT_THAT(warnings_for({"Xeon", "gcc 12"}, {"EPYC", "gcc 13"}),
              AllOf(HasSubstr("CPU models"), HasSubstr("EPYC: w2"), HasSubstr("versions of c"),
                    HasSubstr("gcc 12: w1")));
}

TEST_F(TwoSubmissions, NestedAndUnboundedScoringSurvivesFreezing) {
  const double unbounded = std::numeric_limits<double>::infinity();
  suite.scoring.groups = {{.name = "g", .points = unbounded, .aggregate = Aggregate::whole}};
  suite.task.kind = Interactive{
      Tool{{"i", "c", {{"i\xff.c", "\xfe"}}, {}, {}}, Protocol::testlib, {.full_points = 0.1}}};
  const Suite thawed = planned().checked_suite();
  EXPECT_EQ(thawed.scoring.groups.at(0).points, unbounded);
  EXPECT_EQ(thawed.scoring.groups.at(0).aggregate, Aggregate::whole);
  ASSERT_TRUE(thawed.task.interactor());
  EXPECT_EQ(thawed.task.interactor()->source.files, suite.task.interactor()->source.files);
  EXPECT_EQ(thawed.task.interactor()->protocol, Protocol::testlib);
  EXPECT_EQ(thawed.task.interactor()->credit.full_points, 0.1);
}

TEST(SealedFile, KeepsEveryByte) {
  std::string bytes = "%41";
  for (int code = 0; code < 256; ++code) bytes += static_cast<char>(code);
  const nlohmann::ordered_json content{{bytes, bytes}};
  const TempDir folder;
  write_file(folder.path() / "f", sealed_text(content));
  EXPECT_EQ(read_sealed(folder.path() / "f").at(bytes).bytes(), bytes);
}

TEST(SealedFile, NoticesAChangeOrACutAnywhere) {
  const std::string text = sealed_text({{"score", 70}});
  const TempDir folder;
  const fs::path file = folder.path() / "f";
  for (std::size_t place = 0; place < text.size(); ++place) {
    for (const std::string& rest : {std::string(), "#" + text.substr(place + 1)}) {
      write_file(file, text.substr(0, place) + rest);
      EXPECT_THAT(error_from<ToolError>([&] { read_sealed(file); }), HasSubstr("damaged"));
    }
  }
}

TEST(Slurm, WritesIndicesAsRanges) { EXPECT_EQ(array_ranges({0, 1, 2, 5, 7, 8}), "0-2,5,7-8"); }

TEST(Slurm, AWorkerUsesOnlyTheCoresOfItsJob) {
  setenv("SLURM_CPUS_PER_TASK", "1", 1);
  EXPECT_EQ(allotted_cores(), 1);
  unsetenv("SLURM_CPUS_PER_TASK");
}

}  // namespace
}  // namespace judge

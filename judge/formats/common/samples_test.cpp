#include "judge/formats/common/samples.h"

#include "judge/tests/support/support.h"

namespace judge {
namespace {

TEST(Samples, ANameOrAFolderMustPlainlySaySo) {
  for (const char* const name :
       {"sample/big", "data/Samples/1", "sample1", "example_00", "00_sample_01", "SampleInput2",
        "sample_test_set_1/sample_ts1_input", "two-sum-sample-a", "in/sample-01"})
    EXPECT_TRUE(is_named_as_sample(name, "two_sum")) << name;
  for (const char* const name :
       {"counterexample", "counter_example", "counter-example/1", "downsampled", "random_sample_3",
        "not_a_sample", "n_samples", "sample_size_max", "secret/sample1", "sample/hidden-1", "1"})
    EXPECT_FALSE(is_named_as_sample(name, "two_sum")) << name;
}

TEST(Samples, AProblemsOwnNameSaysNothing) {
  EXPECT_FALSE(is_named_as_sample("sample7", "sample"));
  EXPECT_FALSE(is_named_as_sample("tests/example_1", "example"));
}

}  // namespace
}  // namespace judge

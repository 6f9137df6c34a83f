#include "judge/run/engine/action_cache.h"

#include "judge/tests/support/support.h"

namespace judge {
namespace {

constexpr ResourceLimits usual{
    .cpu_s = 1, .idle_s = 2, .memory_bytes = 64 * mebibyte, .output_bytes = mebibyte};

bool holds(const Outcome& outcome, const std::function<void(ResourceLimits&)>& change) {
  ResourceLimits now = usual;
  change(now);
  return holds_under(outcome, usual, now);
}

TEST(RememberedRun, ThatEndedByItselfHoldsWhereverItFits) {
  const Outcome done{.cpu_ms = 500, .wall_ms = 600, .memory_kib = 32 * kibibyte};
  EXPECT_TRUE(holds(done, [](ResourceLimits& now) { now = {9, 9, 999 * mebibyte, 9 * mebibyte}; }));
  EXPECT_TRUE(holds(done, [](ResourceLimits& now) { now = {0.6, 1.6, 33 * mebibyte, mebibyte}; }));
  EXPECT_FALSE(holds(done, [](ResourceLimits& now) { now.cpu_s = 0.4; }));
  EXPECT_FALSE(holds(done, [](ResourceLimits& now) { now.idle_s = 0.5; }));
  EXPECT_FALSE(holds(done, [](ResourceLimits& now) { now.memory_bytes = 31 * mebibyte; }));
  EXPECT_FALSE(holds(done, [](ResourceLimits& now) { --now.output_bytes; }));
}

TEST(RememberedRun, ThatWasStoppedIsUndoneByARaisedLimit) {
  using enum Termination;
  for (const Termination stopped : {cpu_limit, idle_limit, memory_limit, output_limit}) {
    EXPECT_TRUE(holds({.termination = stopped}, [](ResourceLimits& /*now*/) {}));
    EXPECT_FALSE(holds({.termination = stopped}, [](ResourceLimits& now) {
      now = {9, 9, 999 * mebibyte, 9 * mebibyte};
    }));
  }
  EXPECT_TRUE(holds({.termination = cpu_limit, .cpu_ms = 1001},
                    [](ResourceLimits& now) { now.cpu_s = 0.5; }));
}

TEST(CacheTable, KeepsAnyBytesBetweenCommands) {
  const TempDir folder;
  Cache cache(folder.path(), mebibyte);
  const std::vector<std::string> fields{"", "12:3", std::string("a\0b", 3)};
  CacheTable(cache, "table").put("4:key", fields);
  EXPECT_EQ(CacheTable(cache, "table").find("4:key"), fields);
  EXPECT_EQ(CacheTable(cache, "other").find("4:key"), std::nullopt);
}

}  // namespace
}  // namespace judge

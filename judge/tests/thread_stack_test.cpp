#include "judge/tests/support/project_fixture.h"

namespace judge {
namespace {

using ThreadStacks = ProjectTest;

TEST_F(ThreadStacks, ARustThreadCanRecurseDeeply) {
  if (!find_on_path("rustc")) GTEST_SKIP() << "rustc is not installed";
  const Json result = score("deep.rs", R"(fn dive(depth: u64) -> u64 {
  let frame = [depth; 16];
  if depth == 0 { 0 } else { dive(depth - 1) + unsafe { std::ptr::read_volatile(&frame)[3] } - depth }
}
fn main() {
  let mut line = String::new();
  std::io::stdin().read_line(&mut line).unwrap();
  let sum: u64 = line.split_whitespace().map(|word| word.parse::<u64>().unwrap()).sum();
  std::thread::spawn(move || println!("{}", sum + dive(100000))).join().unwrap();
})");
  EXPECT_EQ(result["verdict"], "AC") << result;
}

}  // namespace
}  // namespace judge

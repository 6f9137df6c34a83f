// Holds each problem's reference, second solution and brute force against each other.
#include <gtest/gtest.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <memory>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "random.h"

namespace judge {
namespace {

using Values = std::vector<std::int64_t>;
using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

constexpr std::int64_t billion = 1'000'000'000;

File temporary_file(const std::string& content) {
  File file(std::tmpfile(), std::fclose);
  if (!file) throw std::runtime_error("cannot make a temporary file");
  std::fputs(content.c_str(), file.get());
  std::rewind(file.get());
  return file;
}

std::string output_of(const std::string& solution, const std::string& input) {
  const File in = temporary_file(input);
  const File out = temporary_file("");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(in.get()), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(out.get()), STDOUT_FILENO);
  std::string path = SOLUTION_PROGRAMS "/" + solution;
  char* const argv[] = {path.data(), nullptr};
  pid_t child = 0;
  const int error = posix_spawn(&child, path.c_str(), &actions, nullptr, argv, environ);
  posix_spawn_file_actions_destroy(&actions);
  int status = 0;
  if (error != 0 || waitpid(child, &status, 0) != child || status != 0) {
    throw std::runtime_error(solution + " failed on:\n" + input);
  }

  std::rewind(out.get());
  std::string output;
  for (int byte = std::fgetc(out.get()); byte != EOF; byte = std::fgetc(out.get())) {
    output += static_cast<char>(byte);
  }
  return output;
}

std::string count_then_values(const Values& values, char separator) {
  std::string text = std::to_string(values.size()) + '\n';
  for (const std::int64_t value : values) text += std::to_string(value) + separator;
  text.back() = '\n';
  return text;
}

// Distances of every magnitude force more turns than evenly drawn ones.
Values random_points(Random& random) {
  const auto limit = random.pick<std::int64_t>({12, 300, billion});
  std::set<std::int64_t> points;
  for (std::int64_t left = random.integer(1, 14); left > 0; --left) {
    const std::int64_t distance = random.integer(1, 1 + ((limit - 1) >> random.integer(0, 6)));
    points.insert(random.chance(0.5) ? distance : -distance);
  }
  return {points.begin(), points.end()};
}

Values random_array(Random& random) {
  const std::int64_t n = random.integer(2, 12);
  const auto high = random.pick<std::int64_t>({1, 8, 100, billion});
  const auto low = random.pick<std::int64_t>({0, high / 2, high - 1});
  return random.integers(n, low, high);
}

TEST(Agreement, OfficeSolutionsFindTheSameSpeed) {
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const std::string input = count_then_values(random_points(random), '\n');
    const double expected = std::stod(output_of("all_walks", input));
    ASSERT_NEAR(std::stod(output_of("linear_check", input)), expected, 1e-13) << input;
    ASSERT_NEAR(std::stod(output_of("interval_dp", input)), expected, 1e-11) << input;
  }
}

TEST(Agreement, ExpansionSolutionsFindTheSameFactor) {
  Random random(2);
  for (int trial = 0; trial < 150; ++trial) {
    const std::string input = count_then_values(random_array(random), ' ');
    const std::string expected = output_of("all_pairs", input);
    ASSERT_EQ(output_of("farthest_end", input), expected) << input;
    ASSERT_EQ(output_of("sorted_sweep", input), expected) << input;
  }
}

TEST(Agreement, MinmaxarrSolutionsFindTheSameMaximum) {
  Random random(3);
  for (int trial = 0; trial < 50; ++trial) {
    std::string input = "20\n";
    for (int i = 0; i < 20; ++i) input += count_then_values(random_array(random), ' ');
    const std::string expected = output_of("level_neighbours", input);
    ASSERT_EQ(output_of("prefix_average", input), expected) << input;
    ASSERT_EQ(output_of("bisect_and_carry", input), expected) << input;
  }
}

}  // namespace
}  // namespace judge

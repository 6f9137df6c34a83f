#include "judge/search/inputs/shrink.h"

#include <numeric>
#include <set>

#include "generators/random.h"
#include "judge/search/inputs/token_grid.h"
#include "judge/tests/support/support.h"

namespace judge {
namespace {

using Numbers = std::vector<std::int64_t>;

std::string shrunk(const std::string& input, const std::function<bool(const TokenGrid&)>& fails) {
  EXPECT_TRUE(fails(grid_of(input)));
  return shrink(
      input, {[&](const std::string& text) { return fails(grid_of(text)); }, [] { return true; }});
}

Numbers numbers_on(const TokenGrid& grid, std::size_t line) {
  Numbers numbers;
  if (line >= grid.size()) return numbers;
  for (const std::string& token : grid[line]) numbers.push_back(integer_in(token).value_or(-1));
  return numbers;
}

// -1 unless the line is one number.
std::int64_t count_on(const TokenGrid& grid, std::size_t line) {
  const Numbers numbers = numbers_on(grid, line);
  return numbers.size() == 1 ? numbers.front() : -1;
}

bool is_array(const TokenGrid& grid) {
  return grid.size() == 2 && count_on(grid, 0) == std::ssize(grid[1]);
}

TEST(Shrinking, LevelsASumToLeaveFewerNumbers) {
  const auto is_too_much = [](const TokenGrid& grid) {
    std::int64_t sum = 0;
    for (const std::int64_t number : numbers_on(grid, 1)) sum += number;
    return is_array(grid) && sum >= 27;
  };
  EXPECT_EQ(shrunk("6\n3 9 4 3 4 4\n", is_too_much), "3\n9 9 9\n");
}

TEST(TokenGrid, JoinsToTheTextThatItCameFrom) {
  for (const char* text : {"", "\n", "1 2\n\n a  b \n"}) EXPECT_EQ(text_of(grid_of(text)), text);
}

TEST(Shrink, FindsTheOneElementThatMattersAndItsThreshold) {
  Numbers values = Random(1).integers(3000, 0, 1000);
  values[1234] = 987'654'321;
  TokenGrid input{{"3000"}, {}};
  for (const std::int64_t value : values) input[1].push_back(std::to_string(value));
  const auto fails = [](const TokenGrid& grid) {
    const Numbers a = numbers_on(grid, 1);
    return is_array(grid) && !a.empty() && *std::max_element(a.begin(), a.end()) > 46'340;
  };
  EXPECT_EQ(shrunk(text_of(input), fails), "1\n46341\n");
}

TEST(Shrink, RemovesWholeCasesOfDifferentLengths) {
  const auto has_a_seven = [](const TokenGrid& grid) {
    std::size_t line = 1;
    bool found = false;
    for (std::int64_t cases = count_on(grid, 0); cases > 0; --cases) {
      std::int64_t n = count_on(grid, line++);
      if (n < 1) return false;
      for (; n > 0 && line <= grid.size(); --n) found |= count_on(grid, line++) == 7;
    }
    return found && line == grid.size();
  };
  EXPECT_EQ(shrunk("3\n2\n50\n60\n3\n80\n7\n90\n1\n40\n", has_a_seven), "1\n1\n7\n");
}

TEST(Shrink, RenumbersTheVerticesOfATree) {
  const auto has_a_fork = [](const TokenGrid& grid) {
    const std::int64_t n = count_on(grid, 0);
    if (n != std::ssize(grid)) return false;
    Numbers part(n + 1);
    Numbers degree(n + 1);
    std::iota(part.begin(), part.end(), 0);
    for (std::size_t line = 1; line < grid.size(); ++line) {
      const Numbers edge = numbers_on(grid, line);
      if (edge.size() != 2 || std::min(edge[0], edge[1]) < 1 || std::max(edge[0], edge[1]) > n)
        return false;
      const Numbers parts{part[edge[0]], part[edge[1]]};
      if (parts[0] == parts[1]) return false;
      std::replace(part.begin(), part.end(), parts[0], parts[1]);
      for (const std::int64_t end : edge) ++degree[end];
    }
    return *std::max_element(degree.begin(), degree.end()) >= 3;
  };
  EXPECT_EQ(grid_of(shrunk("8\n1 2\n2 8\n8 7\n7 3\n8 6\n6 4\n4 5\n", has_a_fork)).size(), 4);
}

TEST(Shrink, CutsRowsAndColumnsOfAGrid) {
  const auto has_a_wall = [](const TokenGrid& grid) {
    const Numbers size = numbers_on(grid, 0);
    if (size.size() != 2 || size[0] + 1 != std::ssize(grid)) return false;
    const auto fits = [&](const TokenLine& row) {
      return row.size() == 1 && std::ssize(row[0]) == size[1];
    };
    return std::all_of(grid.begin() + 1, grid.end(), fits) &&
           text_of(grid).find('#') != std::string::npos;
  };
  EXPECT_EQ(shrunk("3 4\n....\n..#.\n....\n", has_a_wall), "1 1\n#\n");
}

TEST(Shrink, CutsAStringThatNothingCounts) {
  const auto fails = [](const TokenGrid& grid) {
    return text_of(grid).find("aba") != std::string::npos;
  };
  EXPECT_EQ(shrunk("xyzzyabacus\nmore\n", fails), "aba\n");
}

TEST(Shrink, LowersNumbersThatMustStayEqual) {
  const auto fails = [](const TokenGrid& grid) {
    const Numbers a = numbers_on(grid, 1);
    return is_array(grid) && a.size() == 2 && a[0] == a[1] && a[0] <= -5;
  };
  EXPECT_EQ(shrunk("2\n-9223372036854775808 -9223372036854775808\n", fails), "2\n-5 -5\n");
}

TEST(Shrink, AsksAboutNoInputTwiceAndStopsWhenTold) {
  std::multiset<std::string> asked;
  const auto never = [&](const std::string& text) {
    asked.insert(text);
    return false;
  };
  const std::string input = "4\n100 200 300 400\n";
  EXPECT_EQ(shrink(input, {never, [&] { return asked.size() < 20; }}), input);
  EXPECT_EQ(asked.size(), 20);
  EXPECT_EQ(std::set(asked.begin(), asked.end()).size(), 20);
}

}  // namespace
}  // namespace judge

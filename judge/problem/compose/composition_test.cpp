#include <fmt/format.h>

#include "judge/base/error.h"
#include "judge/base/hash.h"
#include "judge/base/text.h"
#include "judge/problem/compose/shapes.h"
#include "judge/problem/compose/testing.h"

namespace judge {
namespace {

std::string composed(Format format, const std::string& recipe) {
  return compose_input(parse_plan(words_of(recipe)), composer_of(format))
      .value_or(InputDraft{})
      .text();
}

TEST(Composition, FillsEachCaseByTheRules) {
  EXPECT_EQ(composed(rising_cases, "t=2 n=cases.even,size:5 a=arrays.consecutive,order:reversed"),
            "2\n2\n2 1\n3\n3 2 1\n");
  EXPECT_EQ(composed(rising_cases, "n=2 a=arrays.spread"),
            "1\n2\n-9223372036854775808 9223372036854775807\n");
  EXPECT_EQ(composed(rising_cases, "n=9,max:2 a=arrays.greatest,max:7"), "1\n2\n7 7\n");
}

TEST(Composition, FillsEdgesAsPairs) {
  EXPECT_EQ(composed(connected_edges, "n=4 m=3 u,v=trees.star,order:flipped w=arrays.greatest"),
            "4 3\n2 1 1000\n3 1 1000\n4 1 1000\n");
  EXPECT_EQ(composed(connected_edges, "n=300 m=2 u,v=trees.path"), "300 2\n1 2 1\n2 300 1\n");
}

TEST(Composition, FollowsBranchesAndDerivesWords) {
  EXPECT_EQ(composed(string_queries,
                     "s=words.fibonacci,size:8 t=derived.mirrored,of:s,size:3 p=arrays.least q=3 "
                     "verb=queries.alternating l,r=intervals.whole"),
            "abaababa aba -0.50 3\nundo\nflip 1 8\nundo\n");
}

TEST(Composition, WritesOtherSeparatorsAndAllOfAFixedNumbersDecimals) {
  const Format format = [](Validator& in) {
    in.integers("a", 2, 1, 7, ',');
    in.separator('\t');
    in.fixed("x", 0, 1e9, 9);
  };
  EXPECT_EQ(composed(format, "a=arrays.greatest x=arrays.greatest"), "7,7\t1000000000.000000000");
}

TEST(Composition, PutsEachMarkerOnceIntoAGrid) {
  for (int seed = 0; seed < 10; ++seed) {
    const std::string text =
        composed(marked_grid, fmt::format("h=3 w=4 row=grids.scattered,seed:{}", seed));
    EXPECT_EQ(std::ranges::count(text, 'S') + 10 * std::ranges::count(text, 'T'), 11) << text;
  }
}

TEST(Composition, TakesAllPrintableLettersOnlyIfAsked) {
  const Format format = [](Validator& in) {
    in.word("s", 0, 5000);
    in.newline();
    in.line("t", 0, 5000);
  };
  const auto letters_in = [&](const std::string& recipe) {
    const std::string text = composed(format, recipe);
    return std::set(text.begin(), text.end()).size() - 1;
  };
  EXPECT_EQ(letters_in("s=words.uniform,size:5000"), 32);
  EXPECT_EQ(letters_in("s=words.uniform,size:5000,letters:all"), 94);
  EXPECT_EQ(letters_in("t=words.uniform,size:5000,letters:shuffled"), 95);
}

TEST(Composition, ConnectsEveryVertexToAHub) {
  for (const char* sizes : {"n=1 m=0", "n=2 m=1", "n=300 m=299", "n=300 m=330", "n=200 m=600"}) {
    const Compose compose = composer_of(connected_edges);
    const auto draft =
        compose_input(parse_plan(words_of(sizes + std::string(" u,v,w=networks.hub"))), compose);
    EXPECT_FALSE(compose(draft.value_or(InputDraft{}).wishes())->breaks_rule) << sizes;
  }
}

// These shapes and orders, at sizes from none up.
std::string all_inputs(std::span<const Shape> shapes, std::span<const Order> orders) {
  std::string all;
  for (const Shape& shape : shapes) {
    for (const int size : {0, 1, 2, 37}) {
      const auto add = [&](Format format, const char* recipe) {
        all += composed(format, fmt::format(fmt::runtime(recipe), size,
                                            fmt::format("{},seed:{}", shape.name, size)));
      };
      switch (shape.make.index()) {
        case 0:  // NOLINT(bugprone-branch-clone)
          if (shape.family() == "queries") {
            add(string_queries, "q={0} verb={1}");
            break;
          }
          add(rising_cases, shape.family() == "cases" ? "t=3 n={1},size:{0}" : "t=2 n={0} a={1}");
          if (shape.family() != "cases") add(connected_edges, "n=9 m={0} u={1} w={1}");
          break;
        case 1:
        case 4:
        case 5:
          add(connected_edges, "n={0} m={0} u,v={1}");
          break;
        case 2:
          add(string_queries, "s={1},size:{0}");
          break;
        case 3:
          add(marked_grid, "h={0} w=7 row={1}");
          break;
        case 6:
          add(connected_edges, "n={0} m=60 u,v,w={1}");
          break;
        case 7:
          add(connected_edges, "n=9 m={0} u=arrays.uniform w={1},of:u");
          break;
        default:
          add(string_queries, "s=words.uniform,size:40 t={1},of:s,size:{0}");
      }
    }
  }
  for (const Order& order : orders) {
    all +=
        composed(connected_edges,
                 fmt::format("n=30 m=21 {},order:{}",
                             order.arrange.index() == 0 ? "w=arrays.tiny" : "u,v=intervals.crowded",
                             order.name));
  }
  return all;
}

// Users' recipes depend on these bytes. New shapes go at the table's end, with a hash of their own.
TEST(Composition, GivesTheSameBytesInEveryRelease) {
  const std::size_t shapes = shape_named("networks.hub") - all_shapes().data();
  const std::size_t orders = order_named("rotated", false) - all_orders().data();
  EXPECT_EQ(sha256(all_inputs(all_shapes().first(shapes), all_orders().first(orders))),
            "abb2552b30e4ec6b8474614567121eabab4931f5ccc39170c12a79311fb53b58");
  EXPECT_EQ(sha256(all_inputs(all_shapes().subspan(shapes, 4), all_orders().subspan(orders, 3))),
            "07650bd095c9bc8a7aa16eb63a2e7b4fe3c18fbc0be38d6c0ca66b13154bc59e");
  EXPECT_EQ(sha256(all_inputs(all_shapes().subspan(shapes + 4, 1), {})),
            "8ac69c2f9c8943a8f0961ee2045af35e9eacb29a9c0e13ae33743edf844c761d");
}

TEST(Composition, MatchesEachEndOnce) {
  const Format chords = [](Validator& in) {
    for (int i = 0; i < 3; ++i) {
      in.integer("a", 0, 5);
      in.space();
      in.integer("b", 0, 5);
      in.newline();
    }
  };
  EXPECT_THAT(words_of(composed(chords, "a,b=intervals.matched")),
              testing::UnorderedElementsAre("0", "1", "2", "3", "4", "5"));
}

TEST(Shapes, AreAllInTheManual) {
  const std::string page = read_file(fs::path(JUDGE_SOURCE_DIR) / "docs/test-data.md");
  for (const Shape& shape : all_shapes()) {
    const std::string row = page.substr(page.find(fmt::format("\n| `{}` |", shape.family())) + 1);
    EXPECT_THAT(std::string(lines_of(row).front()),
                HasSubstr(fmt::format("`{}`", shape.name.substr(shape.family().size() + 1))));
  }
  for (const Order& order : all_orders())
    EXPECT_THAT(page, HasSubstr(fmt::format("`{}`", order.name)));
}

TEST(InputPlan, ReadsBackWhatItWrites) {
  const std::vector<std::string> words = words_of(
      "n=5,max:9 u,v=trees.path,order:relabelled,seed:3 "
      "t=derived.prefix,size:7,lengths:cases.up_to,of:s,min:-2 -- --group small");
  EXPECT_EQ(words_of(parse_plan(words)), words);
}

TEST(InputPlan, NamesEachFault) {
  for (const auto& [word, complaint] :
       std::map<std::string, std::string>{{"n", "expected NAME=SIZE"},
                                          {"a=arrays.tinny", "did you mean \"arrays.tiny\""},
                                          {"u=trees.star", "fills 2 names"},
                                          {"a=arrays.tiny,order:flipped", "an order of pairs"},
                                          {"a=arrays.tiny,order:sortd", "did you mean \"sorted\""},
                                          {"a=arrays.tiny,min:9,max:3", "min is above max"},
                                          {"a=arrays.tiny,size:3", "takes no size"},
                                          {"a=arrays.tiny,max=3", "each with :"},
                                          {"n=1e5", "plain digits"},
                                          {"a=arrays.tiny,seed:x", "expected an integer"},
                                          {"a=arrays.tiny,colour", "expected size, lengths"},
                                          {"b=derived.same", "say what it is made from"}}) {
    EXPECT_THAT([&word = word] { parse_plan({word}); },
                testing::ThrowsMessage<UsageError>(HasSubstr(complaint)));
  }
}

}  // namespace
}  // namespace judge

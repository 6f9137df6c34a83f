#include "judge/report/json.h"

#include <nlohmann/json.hpp>

#include "judge/tests/support/results.h"

namespace judge {
namespace {

TEST(JsonReport, IsOneDocumentWithTheResultsInTheirOrderAndTheExtraFields) {
  std::ostringstream out;
  write_json(out, mixed_results(), {{"passed_over", {"notes.txt"}}});
  const auto document = nlohmann::ordered_json::parse(out.str());
  EXPECT_EQ(document.at("format").dump(), "1");
  EXPECT_EQ(document.at("results").size(), 5);
  EXPECT_EQ(document.at("results").at(1).at("submission").dump(), R"("subs/cy.cpp")");
  EXPECT_EQ(document.at("passed_over").dump(), R"(["notes.txt"])");
}

TEST(JsonReport, MayBeEmpty) {
  std::ostringstream out;
  write_json(out, {}, nullptr);
  EXPECT_EQ(nlohmann::ordered_json::parse(out.str()).dump(), R"({"format":1,"results":[]})");
}

}  // namespace
}  // namespace judge

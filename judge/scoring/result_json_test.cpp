#include "judge/scoring/result_json.h"

#include <limits>
#include <nlohmann/json.hpp>

#include "judge/tests/support/support.h"

namespace judge {
namespace {

constexpr const char* result_with_every_field =
    R"({"problem":"sum","submission":"ann.cpp","language":"cpp","sandbox":"full","verdict":"WA",)"
    R"("score":70,"max_score":120,"message":"no","time_limit_s":2.5,"memory_limit_mib":512,)"
    R"("output_limit_mib":8,"subset":true,"objective":"min","entry_point":"Main",)"
    R"("host":"node1","command":"judge score sum ann.cpp",)"
    R"("groups":[{"name":"small","verdict":"AC","score":33.5,"points":null}],)"
    R"("tests":[{"name":"sample/1","verdict":"WA","cpu_ms":0.6,"wall_ms":0.9,"memory_kib":900,)"
    R"("input":"1.in","answer":"1.ans","message":"why","sample":true,"close":true,"credit":0.5,)"
    R"("points":3,"worst_error":1e-10,"improvement":2,)"
    R"("evidence":{"input":"a","expected":"b","actual":"c","stderr":"d"}}]})";

nlohmann::ordered_json stored_result() {
  return nlohmann::ordered_json::parse(result_with_every_field);
}

Result read_back(const nlohmann::ordered_json& json,
                 const std::shared_ptr<const std::vector<TestLabel>>& labels = {}) {
  return result_from_json(parse_json(json.dump(), "saved.json"), labels);
}

TEST(ResultJson, EveryFieldSurvivesARoundTrip) {
  EXPECT_EQ(json_text(result_to_json(read_back(stored_result()))), result_with_every_field);
}

TEST(ResultJson, APlainTestHasOnlyTheFixedFieldsAndRoundedTimes) {
  Result result = read_back(stored_result());
  result.labels = std::make_shared<std::vector<TestLabel>>(1, TestLabel{"a", "a.in", "a.ans"});
  result.tests = {{.verdict = Verdict::accepted, .cpu_ms = 0.123456, .wall_ms = 1.5}};
  EXPECT_EQ(json_text(result_to_json(result).at("tests")),
            R"([{"name":"a","verdict":"AC","cpu_ms":0.123,"wall_ms":1.5,"memory_kib":0,)"
            R"("input":"a.in","answer":"a.ans","message":""}])");
}

TEST(ResultJson, NoScoreAndNoMaximumAreNull) {
  Result result;
  result.max_score = std::numeric_limits<double>::infinity();
  EXPECT_THAT(json_text(result_to_json(result)), HasSubstr(R"("score":null,"max_score":null)"));
  const Result read = read_back(result_to_json(result));
  EXPECT_FALSE(read.score);
  EXPECT_EQ(read.max_score, result.max_score);
}

TEST(ResultJson, UnknownFieldsAreIgnored) {
  nlohmann::ordered_json json = stored_result();
  json["later"] = json["tests"][0]["later"] = 1;
  EXPECT_EQ(json_text(result_to_json(read_back(json))), result_with_every_field);
}

TEST(ResultJson, AWrongShapeNamesTheField) {
  const auto error_with = [](const char* key, const nlohmann::ordered_json& value) {
    nlohmann::ordered_json json = stored_result();
    json[key] = value;
    return error_from([&] { read_back(json); });
  };
  EXPECT_THAT(error_with("score", "70"),
              HasSubstr(R"(saved.json: score: expected a number, found "70")"));
  EXPECT_THAT(error_with("verdict", "OK"), HasSubstr("verdict: expected a verdict"));
  EXPECT_THAT(error_with("tests", 3), HasSubstr("tests: expected a list"));
  EXPECT_THAT(error_with("groups", {1, 2}), HasSubstr("groups[0]: expected keys"));
  EXPECT_THAT(error_from([] { read_back(nlohmann::ordered_json::object()); }),
              HasSubstr(R"("problem" is missing)"));
}

TEST(ResultJson, ResultsShareTheirLabelsOnlyIfTheyAreEqual) {
  const auto labels = read_back(stored_result()).labels;
  nlohmann::ordered_json json = stored_result();
  EXPECT_EQ(read_back(json, labels).labels, labels);
  json["tests"][0]["name"] = "other";
  EXPECT_EQ(read_back(json, labels).labels->front().name, "other");
}

TEST(JsonText, EscapesWhatATerminalWouldObey) {
  EXPECT_EQ(json_text("é\x1b\x7f\xc2\x9b"), R"("é\u001b\u007f\u009b")");
}

TEST(JsonText, SpellsOutBytesThatAreNotUtf8) {
  EXPECT_EQ(json_text({{"caf\xe9", {1, "\xff\n"}}}), R"({"caf\\xe9":[1,"\\xff\n"]})");
}

}  // namespace
}  // namespace judge

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "judge/base/text.h"
#include "judge/tests/kinds.h"
#include "judge/tests/support/project_fixture.h"

namespace judge {
namespace {

// A kind of task, and what each format that cannot hold it must say.
struct Trip {
  Kind kind;
  std::map<std::string, std::string> refusals{};  // By the formats' names, with spaces between.
};

std::ostream& operator<<(std::ostream& out, const Trip& trip) { return out << trip.kind; }

Kind adding(const std::string& name, const std::string& config, const FileTree& tools = {}) {
  FileTree files;
  for (const auto& [file, text] : tools) files["checkers/sum/" + file] = text;
  return {name, config, files, c_main(R"(scanf("%d %d", &a, &b); printf("%d\n", a + b + BIAS);)")};
}

// In the judges below, a sum that is one too large earns half.

// `output` is the stream with the submission's sum, and `verdict` goes on from its `error`.
std::string c_judge(const std::string& output, bool talks, const std::string& verdict) {
  return c_main(fmt::format(R"(int got = -9; char path[4096];
    fscanf(fopen(argv[1], "r"), "%d %d", &a, &b);
    if ({:d}) printf("%d %d\n", a, b), fflush(stdout);
    fscanf({}, "%d", &got);
    const int error = got - a - b;
    {})",
                            talks, output, verdict));
}

std::string kattis_verdict(const char* file, const char* half) {
  return fmt::format(R"(sprintf(path, "%s/{}", argv[3]);
    if (error == 1) fputs("{}", fopen(path, "w"));
    exit(error > 1 ? 43 : 42);)",
                     file, half);
}

constexpr const char* testlib_verdict = R"(
    fputs(error > 1 ? "wrong answer no" : error ? "points 5 half" : "ok", stderr);
    return error > 1 ? 1 : error ? 7 : 0;)";

// It reads the answer, leaves a file open, prints on stdout, and may run off the end of main.
constexpr const char* cpp_cms_checker = R"(#include <cstdio>
#include <cstdlib>
#define int long long
int number_in(const char* path) { int n = -9; std::fscanf(std::fopen(path, "r"), "%lld", &n); return n; }
signed main(signed, char* argv[]) {
  const int error = number_in(argv[3]) - number_in(argv[2]);
  if (error == 1) { std::puts("0.5"); std::exit(0); }
  std::puts(error ? "0" : "1");
})";

constexpr const char* python_checker = R"(import sys
error = int(input()) - int(open(sys.argv[2]).read())
print("chatter \\ \"é\"")
score = open(sys.argv[3] + "/score_multiplier.txt", "w")
score.write(sys.argv[4] if error else "1")
sys.exit(43 if error > 1 else 42)
)";

constexpr const char* python_testlib_interactor = R"(import sys
a, b = map(int, open(sys.argv[1]).read().split())
print(a, b, flush=True)
error = int(input()) - a - b
print("wrong answer" if error > 1 else "points 0.5" if error else "ok", file=sys.stderr)
sys.exit(1 if error > 1 else 7 if error else 0)
)";

constexpr const char* kattis_formats = "2025-09 legacy domjudge";

std::vector<Trip> trips_of_checkers() {
  const std::string testlib = R"({"program": "t.c", "protocol": "testlib", "full_points": 10})";
  const std::string file = R"(fopen(argv[2], "r"))";
  const std::pair<std::string, std::string> no_share{"domjudge",
                                                     "cannot tell it what the test is worth"};
  return {
      {adding("Tokens", R"({"groups": null})")},
      {adding("Tolerance",
              R"({"checker": {"float_absolute_tolerance": 1, "line_sensitive": true}})")},
      {adding("Share", R"({"checker": "t.c"})",
              {{"t.c", c_judge("stdin", false, kattis_verdict("score_multiplier.txt", "0.5"))}})},
      {adding("Points",
              R"({"checker": "t.c", "groups": [{"name": "a", "points": 30, "tests": "manual/*"},
                           {"name": "b", "points": 70}]})",
              {{"t.c", c_judge("stdin", false, kattis_verdict("score.txt", "12"))}}),
       {{"cms", "let it give a share"}}},
      {adding(
          "MeanOfPoints",
          R"({"checker": "t.c", "groups": [{"name": "a", "points": 80, "scoring": "average"}]})",
          {{"t.c", c_judge("stdin", false, kattis_verdict("score.txt", "12"))}})},
      {adding("TestlibChecker", R"({"checker": )" + testlib + "}",
              {{"t.c", c_judge(file, false, testlib_verdict)}})},
      {adding("CmsChecker", R"({"checker": {"program": "t.cpp", "protocol": "cms"}})",
              {{"t.cpp", cpp_cms_checker}})},
      {adding("PythonChecker", R"({"checker": {"program": "t.py", "arguments": ["0.25"]}})",
              {{"t.py", python_checker}})},
      {adding("Interactive", R"({"interactor": "t.c"})",
              {{"t.c", c_judge("stdin", true, kattis_verdict("score_multiplier.txt", "0.5"))}}),
       {no_share}},
      {adding("InteractorOfPoints",
              R"({"interactor": "t.c", "groups": [{"name": "a", "points": 30}]})",
              {{"t.c", c_judge("stdin", true, kattis_verdict("score.txt", "12"))}})},
      {adding("TestlibInteractor", R"({"interactor": )" + testlib + "}",
              {{"t.c", c_judge("stdin", true, testlib_verdict)}}),
       {no_share}},
      {adding("PythonInteractor", R"({"interactor": {"program": "t.py", "protocol": "testlib"}})",
              {{"t.py", python_testlib_interactor}}),
       {no_share}},
      {adding("InteractorAndChecker",
              R"({"interactor": {"program": "log.c", "protocol": "testlib"}, "checker": )" +
                  testlib + "}",
              {{"log.c", c_judge("stdin", true, R"(fprintf(fopen(argv[2], "w"), "%d", got);)")},
               {"t.c", c_judge(file, false, testlib_verdict)}}),
       {{"cms", "a checker after its interactor"}, no_share}}};
}

std::vector<Trip> trips_of_kinds() {
  Kind python = function_kind();
  python.name = "PythonFunction";
  python.files = {{"checkers/sum/stubs/main.py",
                   "from solution import add\nprint(add(*map(int, input().split())))\n"}};
  python.solution = "def add(a, b):\n    return a + b + BIAS\n";
  const std::pair<std::string, std::string> no_stubs{"domjudge", "it has stubs"};
  const std::pair<std::string, std::string> no_managers{kattis_formats + std::string(" polygon"),
                                                        "it has a manager"};
  const std::map<std::string, std::string> no_passes{
      {"legacy polygon cms",
       "several passes, which that format cannot hold; export --format 2025-09 or domjudge can"}};
  return {
      {function_kind(), {no_stubs}},
      {python, {no_stubs}},
      {passes_kind(false), no_passes},
      {passes_kind(true), no_passes},
      {files_kind(), {{kattis_formats, "it has named files"}}},
      {communication_kind(false), {no_managers}},
      {communication_kind(true), {no_managers}},
      {group_grader_kind(), {{"2025-09 domjudge cms polygon", "--format legacy can"}}},
      {adding("Weights",
              R"({"groups": [{"name": "a", "points": 100, "weights": {"manual/1": 3}},
                   {"name": "b", "points": 8, "scoring": "sum", "test_points": 1}]})")},
      {adding(
           "Best",
           R"({"groups": [{"name": "a", "points": 60, "scoring": "max"}, {"name": "b", "points": 40}]})"),
       {{"2025-09 cms polygon", "what its best test does"}}},
      {adding("Needs", R"({"groups": [{"name": "a", "points": 20, "tests": "manual/0"},
                   {"name": "b", "points": 80, "scoring": "average", "needs": "a"}]})"),
       {{"legacy domjudge cms", "the group b needs a"}}}};
}

class RoundTrip : public ProjectTest, public testing::WithParamInterface<Trip> {
 protected:
  // A sample and two tests, three groups, and solutions that are off by 1 or 2 on one test each.
  void SetUp() override {
    const Kind& kind = GetParam().kind;
    // Most of the time would go to optimizing adapters, and to starting Python.
    edit("config.json", R"("problems")", R"("languages": {
      "c": {"compile": ["gcc", "-pipe", "-o", "{program}", "{sources}"]},
      "python": {"run": ["python3", "-B", "-S", "-X", "utf8", "{main}"]},
      "cpp": {"compile": ["g++", "-pipe", "-o", "{program}", "{sources}"]}}, "problems")");
    for (const char* const unused :
         {"generators/sum/pair.c", "generators/sum/recipes.txt", "testdata/sum/manual/large.in"})
      fs::remove(root() / unused);
    std::mt19937 random(17);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the test must repeat.
    std::vector<unsigned> firsts;
    for (unsigned i = 0; i < 2; ++i) {
      firsts.push_back(11 + (400 * i) + (random() % 400));
      write(fmt::format("testdata/sum/manual/{}.in", i),
            fmt::format("{} {}\n", firsts[i], random() % 1000));
    }
    configure(fmt::format(
        R"({{"groups": [{{"name": "small", "points": {}, "when": {{"a": {{"max": {}}}}}}},
        {{"name": "mean", "points": {}, "scoring": "average"}}, {{"name": "full", "points": {}}}]}})",
        1 + (random() % 50), firsts[0], 1 + (random() % 50), 1 + (random() % 50)));
    if (kind.name.starts_with("Python"))
      configure(R"({"groups": [{"name": "mean", "points": 90, "scoring": "average"}]})");
    configure(kind.config);
    write_files(root(), kind.files);
    fs::remove(root() / "solutions/sum/accepted/add.c");
    const std::string ending = kind.solution.starts_with("def") ? ".py" : ".c";
    configure(R"({"reference": "accepted/solution)" + ending + "\"}");
    write("solutions/sum/accepted/solution" + ending, replace_all(kind.solution, "BIAS", "0"));
    for (const int error : {1, 2}) {
      write(fmt::format("solutions/sum/other/off{}{}", error, ending),
            replace_all(kind.solution, "BIAS",
                        fmt::format("{} * (a == {})", error, firsts[error - 1])));
    }
  }

  // What the problem's own solutions get, from the least.
  std::vector<double> scores_in(const std::string& problem, const fs::path& solutions) const {
    Words words{"score", problem, "--json", "-j1"};
    for (const fs::path& file : list_files_below(root() / solutions)) {
      if (file.stem() != "grader" && (file.extension() == ".c" || file.extension() == ".py"))
        words.push_back(file);
    }
    const Finished scored = judge(words);
    std::vector<double> scores;
    for (const Json& result : scored.json().value("results", Json::array())) {
      EXPECT_TRUE(result["score"].is_number()) << result;
      scores.push_back(result["score"].is_number() ? result["score"].get<double>() : -1);
    }
    EXPECT_EQ(scores.size(), 3) << scored;
    std::ranges::sort(scores);
    return scores;
  }

  std::string refusal_by(const std::string& format) const {
    for (const auto& [formats, refusal] : GetParam().refusals) {
      if (std::ranges::count(words_of(formats), format) > 0) return refusal;
    }
    return "";
  }
};

INSTANTIATE_TEST_SUITE_P(Checkers, RoundTrip, testing::ValuesIn(trips_of_checkers()),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Kinds, RoundTrip, testing::ValuesIn(trips_of_kinds()),
                         testing::PrintToStringParamName());

TEST_P(RoundTrip, EverySolutionKeepsItsScoreOrTheFormatSaysWhyNot) {
  const std::vector<double> scores = scores_in("sum", "solutions/sum");
  ASSERT_LT(scores.front(), scores.back());
  for (const std::string format : {"2025-09", "legacy", "domjudge", "cms", "polygon"}) {
    SCOPED_TRACE(format);
    const fs::path package = format + "/sum";
    const Finished exported = judge({"export", "sum", package, "--format", format, "-j1"});
    const std::string refusal = refusal_by(format);
    EXPECT_EQ(exported.status, refusal.empty() ? 0 : 2) << exported;
    EXPECT_THAT(exported.err, HasSubstr(refusal));
    if (exported.status != 0) continue;
    const char* const folder = format == "cms"       ? "sol"
                               : format == "polygon" ? "solutions"
                                                     : "submissions";
    EXPECT_THAT(scores_in(package, package / folder),
                testing::Pointwise(testing::DoubleNear(1e-6), scores));
  }
}

}  // namespace
}  // namespace judge

#include "judge/serve/routes.h"
#include "judge/tests/serve_fixture.h"

namespace judge {
namespace {

using ServeAccess = ServerTest;

struct ExpectedAccess {
  std::string route;
  std::string argument;
  Json body;
  std::array<int, 4> statuses;  // For a stranger, Bo, Ana who made submission 1, and the organiser.
};

const std::vector<ExpectedAccess>& expected_access() {
  constexpr std::array all{200, 200, 200, 200};
  constexpr std::array signed_in{401, 200, 200, 200};
  constexpr std::array author{401, 404, 200, 200};
  constexpr std::array organiser{401, 403, 403, 200};
  static const std::vector<ExpectedAccess> table{
      {"GET /static/*", "site.js", {}, all},
      {"GET /sign-in", "", {}, all},
      {"POST /api/sign-in", "", {{"code", "wrong"}}, {401, 401, 401, 401}},
      {"POST /api/sign-out", "", {}, all},
      {"GET /", "", {}, all},
      {"GET /problems/*", "A", {}, signed_in},
      {"GET /problems/*/kit.zip", "A", {}, signed_in},
      {"GET /problems/*/statement.pdf", "A", {}, {401, 404, 404, 404}},
      {"GET /submissions", "", {}, signed_in},
      {"GET /submissions/*", "1", {}, author},
      {"GET /submissions/*/source", "1", {}, author},
      {"GET /scoreboard", "", {}, signed_in},
      {"GET /api/problems", "", {}, signed_in},
      {"POST /api/submissions",
       "",
       {{"problem", "sum"}, {"language", "c"}, {"code", "?"}},
       signed_in},
      {"GET /api/submissions/*", "1", {}, author},
      {"GET /api/scoreboard", "", {}, signed_in},
      {"POST /api/people", "", {{"names", "Cy"}}, organiser},
      {"POST /api/people/*/code", "3", {}, organiser},
      {"POST /api/announcements", "", {{"text", "Hello"}}, organiser},
      {"POST /api/rejudgings", "", {}, organiser},
      {"POST /api/scoreboard", "", {{"action", "show"}}, organiser},
      {"POST /api/times", "", {}, organiser},
      {"GET /organiser", "", {}, organiser},
      {"GET /people", "", {}, organiser},
      {"GET /rejudgings/*", "1", {}, organiser},
      {"GET /accounts.csv", "", {}, organiser},
      {"GET /marks.csv", "", {}, organiser},
      {"GET /sources.zip", "", {}, organiser},
  };
  return table;
}

std::string path_for(const ExpectedAccess& row) {
  return replace_all(words_of(row.route)[1], "*", row.argument);
}

class ServeSecrets : public ServerTest {
 protected:
  // All that any route gives this person, with the queries that the organiser's pages take.
  std::string all_seen_by(const std::string& code) const {
    std::string seen;
    for (const ExpectedAccess& row : expected_access()) {
      if (!row.route.starts_with("GET") || row.route == "GET /static/*") continue;
      for (const char* const query : {"", "?person=1&kind=all&text=1"})
        seen += get(code, path_for(row) + query).body;
    }
    return seen;
  }
};

TEST(ServeRoutes, EachIsInTheTableOfAccess) {
  Words routes;
  for (const Route& route : all_routes())
    routes.push_back(fmt::format("{} {}", route.method, route.path));
  Words listed;
  for (const ExpectedAccess& row : expected_access()) listed.push_back(row.route);
  EXPECT_THAT(listed, testing::UnorderedElementsAreArray(routes));
}

TEST_F(ServeAccess, EachRouteAnswersEachRoleAsItShould) {
  start();
  judged(ana, right);
  // Each stranger has an address of its own here, or their failures would be slowed.
  stop(SIGINT);
  start({"--url", "http://judge.example"});
  for (int stranger = 0; const ExpectedAccess& row : expected_access()) {
    const std::array codes{std::string(), bo, ana, organiser};
    for (std::size_t role = 0; role < codes.size(); ++role) {
      LoopbackClient::Headers head{{"X-Forwarded-For", fmt::format("192.0.2.{}", ++stranger)}};
      if (role > 0) head["Authorization"] = "Bearer " + codes.at(role);
      const HttpReply reply = ask_loopback(port, words_of(row.route)[0], path_for(row), head,
                                           row.body.is_null() ? "" : row.body.dump());
      EXPECT_EQ(reply.status, row.statuses.at(role))
          << row.route << ", role " << role << ": " << reply.body;
    }
  }
}

TEST_F(ServeAccess, NoRouteAnswersAForeignHostOrAnotherSitesRequest) {
  start();
  const auto cookie = find_match(R"(Set-Cookie:\ ([^;]+);.*HttpOnly)",
                                 post("", "/api/sign-in", {{"code", organiser}}).head);
  ASSERT_TRUE(cookie);
  EXPECT_EQ(ask_loopback(port, "GET", "/people", {{"Cookie", (*cookie)[1]}}).status, 200);
  for (const ExpectedAccess& row : expected_access()) {
    const std::string method = words_of(row.route)[0];
    const auto status_with = [&](const char* header, const char* value) {
      return ask_loopback(port, method, path_for(row), {{"Cookie", (*cookie)[1]}, {header, value}},
                          row.body.dump())
          .status;
    };
    EXPECT_EQ(status_with("Host", "other.example"), 421) << row.route;
    if (method == "GET") continue;
    EXPECT_EQ(status_with("Origin", "http://other.example"), 403) << row.route;
    EXPECT_EQ(status_with("Accept", "*/*"), 403) << row.route;
  }
}

TEST_F(ServeAccess, AReplacedCodeIsUnknownAtOnce) {
  start();
  organise("/api/people/1/code");
  EXPECT_EQ(get(ana, "/api/scoreboard").status, 401);
  EXPECT_EQ(get(code_of_person("Ana"), "/api/scoreboard").status, 200);
}

TEST_F(ServeAccess, TheDataIsItsOwnersAlone) {
  fs::create_directory(root() / "data");
  start();
  for (const fs::path& file : list_folder(root() / "data", Hidden::include))
    EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_read | fs::perms::owner_write)
        << file;
}

TEST_F(ServeAccess, ItNeverRunsWithoutASandbox) {
  const Finished refused = judge({"serve", "--data", "data", "--no-sandbox"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_FALSE(has("data"));
}

TEST_F(ServeAccess, ASubmissionReachesNeitherItsSocketNorItsData) {
  for (const std::string& level : working_levels({"gcc"})) {
    start({"--roster", "people.csv", "--sandbox", level});
    const std::string probe = fmt::format(R"(#include <arpa/inet.h>
      #include <fcntl.h>
      #include <stdio.h>
      #include <sys/stat.h>
      int main(void) {{
        struct sockaddr_in place = {{AF_INET, htons({0}), {{htonl(INADDR_LOOPBACK)}}}};
        struct stat facts;
        for (int fd = 3; fd < 1024; ++fd) if (fstat(fd, &facts) == 0) printf("descriptor %d\n", fd);
        if (connect(socket(AF_INET, SOCK_STREAM, 0), (void*)&place, sizeof place) == 0) puts("socket");
        if (open("{1}/accounts.csv", O_RDONLY) >= 0) puts("accounts");
        if (open("{1}/judge.sqlite", O_RDONLY) >= 0) puts("database");
        puts("nothing more");
      }})",
                                          port, (root() / "data").native());
    EXPECT_EQ(judged(ana, probe, {{"input", ""}})["output"], "nothing more\n") << level;
    const Json included =
        judged(ana, fmt::format("#include \"{}/data/accounts.csv\"", root().native()));
    EXPECT_THAT(included.dump(), AllOf(HasSubstr("\"CE\""), Not(HasSubstr(bo.substr(6, 5)))));
    stop(SIGINT);
  }
}

TEST_F(ServeSecrets, NoRouteGivesAHiddenTestOrAnothersCode) {
  write("testdata/sum/manual/large.in", "987 876\n");
  start();
  judged(ana, "// mine\n" + c_solution(R"(fprintf(stderr, "%d %d", a, b);
                                          printf(a > 10 ? "%d %d" : "%d", a > 10 ? a : a + b, b);)"));
  const auto secrets = testing::AnyOf(
      HasSubstr("987 876"), testing::ContainsRegex("[^0-9.]1863[^0-9.]"), HasSubstr(organiser));
  EXPECT_THAT(all_seen_by(organiser), HasSubstr("987 876"));
  EXPECT_THAT(all_seen_by(ana), AllOf(Not(secrets), Not(HasSubstr(bo)), HasSubstr("// mine")));
  EXPECT_THAT(all_seen_by(bo),
              AllOf(Not(secrets), Not(HasSubstr("// mine")), Not(HasSubstr("/submissions/1"))));
}

TEST_F(ServeSecrets, NoRouteGivesAnInteractorsSampleInput) {
  ASSERT_EQ(judge({"new", "guess", "--kind", "interactive"}).status, 0);
  fs::remove_all(root() / "testdata/guess/statement.md");
  write("testdata/guess/sample/1.in", "1\n737\n");
  write("testdata/guess/sample/1.interaction", ">shown\n");
  judge({"gen", "guess", "--update"});
  start({"guess", "--roster", "people.csv"});
  judged(ana, "int main() {}", {{"problem", "A"}});
  const auto secret = testing::AnyOf(HasSubstr("1\n737"), HasSubstr("1\\n737"));
  EXPECT_THAT(all_seen_by(organiser), secret);
  EXPECT_THAT(all_seen_by(ana), AllOf(Not(secret), HasSubstr("&gt;shown")));
}

TEST_F(ServeSecrets, NoRouteGivesAProblemBeforeTheStart) {
  configure(R"({"title": "Zebra crossing"})");
  set_contest(R"({"start": "2200-01-01 09:00Z"})");
  start();
  EXPECT_THAT(all_seen_by(ana),
              Not(testing::AnyOf(HasSubstr("Zebra"), HasSubstr("\"sum\""), HasSubstr("PK\3"))));
  EXPECT_EQ(send(ana, right).body, send(ana, right, {{"problem", "none"}}).body);
  EXPECT_EQ(judged(organiser, right)["score"], 100);
  organise("/api/times", {{"start", "now"}});
  EXPECT_THAT(all_seen_by(ana), HasSubstr("Zebra"));
}

TEST_F(ServeSecrets, AFrozenResultIsOnlyItsAuthorsUntilItIsRevealed) {
  configure(R"({"groups": [{"name": "small", "points": 31337, "when": {"a": {"max": 10}}},
                           {"name": "full", "points": 70}]})");
  start();
  organise("/api/scoreboard", {{"action", "freeze"}});
  EXPECT_EQ(judged(ana, only_small)["score"], 31337);
  organise("/api/times", {{"end", "2200-01-01 09:00Z"}});
  EXPECT_THAT(all_seen_by(bo), Not(testing::ContainsRegex("[^0-9]31337[^0-9]")));
  EXPECT_EQ(get(bo, "/api/scoreboard").json()["rows"][0]["problems"][0]["pending"], 1);
  EXPECT_THAT(board(organiser), testing::Contains("1 Ana 31337"));
  organise("/api/scoreboard", {{"action", "reveal"}});
  EXPECT_THAT(board(bo), testing::Contains("1 Ana 31337"));
}

TEST_F(ServeSecrets, ALaterEndDoesNotThawAResult) {
  set_contest(R"({"start": "2020-01-01", "freeze": "2021-01-01", "end": "2200-01-01"})");
  start();
  judged(ana, right);
  stop(SIGINT);
  set_contest(R"({"start": "2020-01-01", "freeze": "2201-01-01", "end": "2202-01-01"})");
  start();
  EXPECT_THAT(board(bo), ElementsAre("1 Ana 0", "1 Bo 0"));
}

TEST_F(ServeSecrets, AHiddenScoreboardNamesNobody) {
  start();
  get(bo, "/scoreboard");
  organise("/api/scoreboard", {{"action", "hide"}});
  EXPECT_THAT(all_seen_by(bo), Not(HasSubstr("Ana")));
  EXPECT_EQ(get(bo, "/api/scoreboard").status, 403);
}

TEST_F(ServeSecrets, NamesCodeAndOutputStayText) {
  const std::string markup = "<img src=x onerror='f(\"{{title}}\")'>";
  start();
  organise("/api/people", {{"names", "=1" + markup}});
  organise("/api/announcements", {{"text", markup}});
  judged(organiser, "// " + markup + "\n" + c_solution("puts(\"<img src=x>\");"));
  for (const char* const path : {"/", "/problems/A", "/submissions/1", "/scoreboard", "/people"})
    EXPECT_THAT(get(organiser, path).body, AllOf(HasSubstr("&lt;img"), Not(HasSubstr("<img"))))
        << path;
  for (const char* const path : {"/marks.csv", "/accounts.csv"})
    EXPECT_THAT(get(organiser, path).body, HasSubstr("\n\"'=1<img")) << path;
}

}  // namespace
}  // namespace judge

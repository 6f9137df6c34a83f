#include "judge/serve/gate.h"

#include "judge/serve/access_code.h"
#include "judge/serve/rate_limit.h"
#include "judge/tests/support/support.h"

namespace judge {
namespace {

int status_at(const Gate& gate, const char* method, std::map<std::string, std::string> headers) {
  try {
    gate.check({.method = method, .path = "/", .headers = std::move(headers)});
    return 200;
  } catch (const HttpError& error) {
    return static_cast<int>(error.status);
  }
}

TEST(Gate, OnLoopbackOnlyItsNamesAreAnswered) {
  const Gate gate("127.0.0.1", 80, true, "");
  for (const char* const host : {"127.0.0.1:80", "LocalHost:9", "[::1]:80", "localhost"})
    EXPECT_EQ(status_at(gate, "GET", {{"host", host}}), 200) << host;
  for (const char* const host : {"", "other.example", "127.0.0.1.other.example", "192.0.2.1",
                                 "localhost@other.example", "localhost, other.example"})
    EXPECT_EQ(status_at(gate, "GET", {{"host", host}}), 421) << host;
}

TEST(Gate, OnANetworkAddressesAreAnsweredButStrangersNamesAreNot) {
  const Gate gate("0.0.0.0", 80, false, "http://lab.example:80/");
  EXPECT_EQ(gate.url(), "http://lab.example");
  EXPECT_EQ(status_at(gate, "GET", {{"host", "192.0.2.1:80"}}), 200);
  EXPECT_EQ(status_at(gate, "GET", {{"host", "lab.example"}}), 200);
  EXPECT_EQ(status_at(gate, "GET", {{"host", "other.example"}}), 421);
}

TEST(Gate, ACookieChangesSomethingOnlyFromOurOwnPages) {
  const Gate gate("127.0.0.1", 81, true, "https://judge.example");
  const auto from = [&](const std::string& origin) {
    return status_at(gate, "POST",
                     {{"host", "127.0.0.1:81"}, {"cookie", "judge-81=t"}, {"origin", origin}});
  };
  EXPECT_EQ(from("https://judge.example"), 200);
  EXPECT_EQ(from("http://127.0.0.1:81"), 200);
  for (const char* const origin :
       {"", "null", "http://127.0.0.1:82", "https://judge.example.other.example"})
    EXPECT_EQ(from(origin), 403) << origin;
}

TEST(Gate, BehindTlsTheCookieIsSecure) {
  EXPECT_EQ(Gate("127.0.0.1", 81, true, "https://judge.example").cookie_for("t").second,
            "judge-81=t; Path=/; HttpOnly; SameSite=Lax; Secure");
}

TEST(Gate, TakesOnlyItsOwnPortsCookie) {
  const Gate gate("127.0.0.1", 81, true, "");
  EXPECT_EQ(gate.token_in({"GET", "/", "", {{"cookie", "xjudge-81=a; judge-81=b; judge-8=c"}}}),
            "b");
  EXPECT_EQ(gate.token_in({"GET", "/", "", {{"cookie", "judge-818=a"}}}), std::nullopt);
}

TEST(Gate, BelievesOnlyItsOwnProxyAboutAnAddress) {
  HttpRequest request{"GET", "/", "", {{"x-forwarded-for", "forged, 192.0.2.7"}}, "127.0.0.1"};
  EXPECT_EQ(Gate("127.0.0.1", 81, true, "https://judge.example").address_of(request), "192.0.2.7");
  EXPECT_EQ(Gate("127.0.0.1", 81, true, "").address_of(request), "127.0.0.1");
  request.peer = "192.0.2.8";
  EXPECT_EQ(Gate("0.0.0.0", 81, false, "https://judge.example").address_of(request), "192.0.2.8");
}

TEST(Gate, AUrlWithAPathIsRefused) {
  EXPECT_THAT(error_from<UsageError>([] { Gate("::1", 81, true, "https://a.example/judge"); }),
              HasSubstr("--url"));
}

TEST(AccessCodes, AreLongAndSurviveTyping) {
  EXPECT_THAT(new_access_code(), testing::MatchesRegex("([0-9a-z]{5}-){4}[0-9a-z]{5}"));
  EXPECT_NE(new_access_code(), new_access_code());
  EXPECT_EQ(token_of(" AbO Il\r\n"), token_of("ab0-11"));
  EXPECT_NE(token_of("ab0-11"), token_of("ab0-12"));
}

TEST(RateLimit, SpacesOutWhatComesAfterABurstAndThenForgives) {
  RateLimit limit(std::chrono::seconds(1), 2);
  const RateLimit::Clock::time_point start(std::chrono::hours(1));
  std::vector<std::int64_t> delays(9);
  for (std::int64_t& delay : delays) delay = limit.delay_for("a", start).count();
  EXPECT_THAT(delays, ElementsAre(0, 0, 1000, 2000, 3000, 4000, 5000, 5000, 5000));
  EXPECT_EQ(limit.delay_for("b", start).count(), 0);
  EXPECT_EQ(limit.delay_for("a", start + std::chrono::seconds(6)).count(), 0);
}

}  // namespace
}  // namespace judge

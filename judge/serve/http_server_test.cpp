#include "judge/serve/http_server.h"

#include <sys/eventfd.h>

#include <atomic>
#include <thread>

#include "judge/tests/support/http_client.h"
#include "judge/tests/support/support.h"

namespace judge {
namespace {

using std::chrono::milliseconds;

// Echoes a body of up to 100 bytes, and holds /wait until it is released.
class HttpServing : public testing::Test, HttpHandler {
 protected:
  ~HttpServing() override { eventfd_write(stop_.get(), 1); }

  int start(const HttpLimits& limits = {}) {
    server.emplace("127.0.0.1", 0, limits);
    const int port = server->port();
    thread_ = std::jthread([this] { server->run(*this, stop_.get()); });
    return port;
  }

  Allowance allowance(const HttpRequest& request) override {
    ++headers_read;
    return {100, request.header("from")};
  }

  HttpResponse answer(const HttpRequest& request) override {
    if (request.path == "/busy") is_released.wait(false);
    if (request.path != "/wait")
      return {.type = "text/plain", .body = request.query + request.body};
    return {.type = "text/plain", .hold = std::chrono::hours(1), .is_released = [this] {
              return is_released.load();
            }};
  }

  HttpResponse refusal(const HttpRequest& /*request*/, const HttpError& error) override {
    return {error.status, "text/plain", error.what()};
  }

  void wait_for_headers(int count) const {
    while (headers_read < count) std::this_thread::yield();
  }

  std::optional<HttpServer> server;
  std::atomic<bool> is_released = false;
  std::atomic<int> headers_read = 0;

 private:
  Fd stop_{eventfd(0, EFD_CLOEXEC)};
  std::jthread thread_;
};

TEST_F(HttpServing, AnswersSeveralRequestsOfOneConnectionInOrder) {
  const LoopbackClient client(start());
  client.send_request("POST", "/?one", {{"Connection", "keep-alive"}}, "+body");
  client.send_request("GET", "/?two");
  EXPECT_THAT(client.reply().body,
              AllOf(testing::StartsWith("one+bodyHTTP/1.1 200"), testing::EndsWith("\r\ntwo")));
}

TEST_F(HttpServing, AClientThatSendsFarTooMuchStillHearsWhy) {
  const int port = start();
  EXPECT_EQ(ask_loopback(port, "POST", "/", {}, std::string(100, 'x')).status, 200);
  EXPECT_EQ(ask_loopback(port, "POST", "/", {}, std::string(101, 'x')).status, 413);
  EXPECT_EQ(ask_loopback(port, "POST", "/", {}, std::string(20 * mebibyte, 'x')).status, 413);
  EXPECT_EQ(ask_loopback(port, "GET", "/", {{"Long", std::string(20'000, 'x')}}).status, 431);
}

TEST_F(HttpServing, ChunksCountTowardsTheLimit) {
  const LoopbackClient client(start());
  client.send_bytes("POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n");
  for (int i = 0; i < 11; ++i) client.send_bytes("a\r\n0123456789\r\n");
  EXPECT_EQ(client.reply().status, 413);
}

TEST_F(HttpServing, RefusesWhatIsNotHttp) {
  const LoopbackClient client(start());
  client.send_bytes("\x16\x03\x01 hello\r\n\r\n");
  EXPECT_EQ(client.reply().status, 400);
}

TEST_F(HttpServing, ABodyIsAskedForIfTheClientWaits) {
  const LoopbackClient client(start());
  client.send_request("POST", "/", {{"Expect", "100-continue"}}, "late");
  const HttpReply reply = client.reply();
  EXPECT_EQ(reply.status, 100);
  EXPECT_THAT(reply.body, testing::EndsWith("late"));
}

TEST_F(HttpServing, DripsDoNotKeepAConnectionOpen) {
  const int port = start({.header_time = milliseconds(100), .body_time = milliseconds(100)});
  for (const char* const opening :
       {"GET / HTTP/1.1\r\nName: ", "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n"}) {
    const LoopbackClient client(port);
    client.send_bytes(opening);
    for (int i = 0; i < 3000 && !client.has_news() && client.send_bytes("0"); ++i)
      std::this_thread::sleep_for(milliseconds(10));
    EXPECT_TRUE(client.has_news() || !client.send_bytes("0"));
    EXPECT_EQ(client.reply().status, 0);
  }
}

TEST_F(HttpServing, IdleConnectionsGiveWayToANewOne) {
  const int port = start({.connections = 2});
  const LoopbackClient oldest(port);
  const LoopbackClient younger(port);
  EXPECT_EQ(ask_loopback(port, "GET", "/").status, 200);
  EXPECT_EQ(oldest.reply().status, 0);
  younger.send_request("GET", "/");
  EXPECT_EQ(younger.reply().status, 200);
}

TEST_F(HttpServing, AHeldAnswerTakesNoThreadAndGoesWhenItIsWoken) {
  const int port = start();
  std::vector<LoopbackClient> clients;
  clients.reserve(20);
  while (clients.size() < 20) clients.emplace_back(port).send_request("GET", "/wait");
  EXPECT_EQ(ask_loopback(port, "GET", "/").status, 200);
  EXPECT_FALSE(clients.front().has_news());
  is_released = true;
  server->wake();
  for (const LoopbackClient& client : clients) EXPECT_EQ(client.reply().status, 200);
}

TEST_F(HttpServing, OneSendersLoadLeavesRoomForOthers) {
  const int port = start({.requests_of_sender = 1});
  const LoopbackClient first(port);
  first.send_request("GET", "/wait", {{"From", "a"}});
  wait_for_headers(1);
  EXPECT_EQ(ask_loopback(port, "GET", "/", {{"From", "a"}}).status, 429);
  EXPECT_EQ(ask_loopback(port, "GET", "/", {{"From", "b"}}).status, 200);
}

TEST_F(HttpServing, OneSendersSlowAnswersLeaveThreadsForOthers) {
  const int port = start();
  std::vector<LoopbackClient> clients;
  clients.reserve(20);
  while (clients.size() < 20)
    clients.emplace_back(port).send_request("GET", "/busy", {{"From", "a"}});
  wait_for_headers(20);
  EXPECT_EQ(ask_loopback(port, "GET", "/", {{"From", "b"}}).status, 200);
  is_released = true;
  is_released.notify_all();
}

TEST_F(HttpServing, OneSendersUploadsUnderWayAreLimited) {
  const int port = start();
  const std::array<LoopbackClient, 2> slow{LoopbackClient(port), LoopbackClient(port)};
  for (const LoopbackClient& client : slow)
    client.send_request("POST", "/", {{"From", "a"}, {"Content-Length", "100"}});
  wait_for_headers(2);
  EXPECT_EQ(ask_loopback(port, "POST", "/", {{"From", "a"}}, "x").status, 429);
}

TEST_F(HttpServing, APortThatIsTakenIsTheUsersToChange) {
  const int port = start();
  EXPECT_THAT(error_from<UsageError>([&] { HttpServer("127.0.0.1", port); }), HasSubstr("--port"));
}

}  // namespace
}  // namespace judge

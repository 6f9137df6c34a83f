#pragma once

#include <cstdint>
#include <memory>

#include "judge/serve/http.h"

namespace judge {

struct HttpLimits {
  std::size_t connections = 4096;  // One more closes the one whose last request is the oldest.
  std::size_t requests_of_sender = 128;  // At one time.
  std::uint32_t header_bytes = 16 * 1024;
  std::chrono::milliseconds header_time{30'000};  // Also how long a connection may be idle.
  std::chrono::milliseconds body_time{120'000};   // For a request's, and for a response's.
};

// HTTP/1.1. One thread does all reading and writing, so a slow client holds up nobody.
class HttpServer {
 public:
  // Listens at once. Port 0 takes a free one.
  HttpServer(const std::string& host, std::uint16_t port, const HttpLimits& limits = {});
  ~HttpServer();

  std::uint16_t port() const;
  bool is_on_loopback() const;

  // Answers until `stop_fd` is readable. It can be called once.
  void run(HttpHandler& handler, int stop_fd);

  // Asks the responses that are held whether they may go. Any thread may call it.
  void wake();

 private:
  class Listener;
  class Connection;
  std::unique_ptr<Listener> listener_;
};

}  // namespace judge

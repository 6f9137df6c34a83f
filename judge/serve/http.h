#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace judge {

using Instant = std::chrono::sys_time<std::chrono::milliseconds>;

inline Instant now() {
  return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
}

struct HttpRequest {
  std::string method;
  std::string path;
  std::string query{};
  // By their names in lower case. Those that come twice are joined with a comma.
  std::map<std::string, std::string> headers{};
  std::string peer{};
  std::string body{};
  Instant arrived{};  // When its last byte came.

  std::string header(const std::string& name) const {
    const auto found = headers.find(name);
    return found != headers.end() ? found->second : "";
  }
};

enum class HttpStatus {
  ok = 200,
  no_content = 204,
  bad_request = 400,
  unauthorized = 401,
  forbidden = 403,
  not_found = 404,
  method_not_allowed = 405,
  conflict = 409,
  too_large = 413,
  misdirected = 421,
  too_many = 429,
  header_too_large = 431,
  our_failure = 500,
  cannot_store = 507,
};

struct HttpResponse {
  HttpStatus status = HttpStatus::ok;
  std::string type{};
  std::string body{};
  std::shared_ptr<const std::string> file{};  // In the place of a body that is large, and kept.
  std::vector<std::pair<std::string, std::string>> headers{};
  // It is sent after this time, or once `is_released` holds. Waiting takes no thread.
  std::chrono::milliseconds hold{};
  std::function<bool()> is_released{};
};

// Its message is for the client.
struct HttpError : std::runtime_error {
  HttpError(HttpStatus code, const std::string& message) : runtime_error(message), status(code) {}
  HttpStatus status;
};

// Any thread may call it, and it throws nothing.
class HttpHandler {
 public:
  struct Allowance {
    std::size_t max_bytes = 0;  // Of the body. A sender's bodies under way may have twice that.
    std::string sender{};       // Empty for a stranger.
  };

  virtual ~HttpHandler() = default;

  // Asked before the body is read, so it must be quick.
  virtual Allowance allowance(const HttpRequest& request) = 0;
  virtual HttpResponse answer(const HttpRequest& request) = 0;
  virtual HttpResponse refusal(const HttpRequest& request, const HttpError& error) = 0;
};

}  // namespace judge

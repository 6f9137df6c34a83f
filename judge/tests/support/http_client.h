#pragma once

#include <arpa/inet.h>
#include <fmt/format.h>
#include <sys/socket.h>

#include <array>
#include <map>
#include <nlohmann/json.hpp>

#include "judge/base/fd.h"
#include "judge/base/text.h"

namespace judge {

struct HttpReply {
  int status = 0;  // 0 if the connection ended without one.
  std::string head;
  std::string body;

  nlohmann::json json() const { return nlohmann::json::parse(body); }
};

// A connection to a server of the test's on loopback. It sends any bytes, right or wrong.
class LoopbackClient {
 public:
  using Headers = std::map<std::string, std::string>;

  explicit LoopbackClient(int port)
      : port_(port), socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    const sockaddr_in place{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
    const timeval patience{100, 0};
    setsockopt(socket_.get(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    if (connect(socket_.get(), reinterpret_cast<const sockaddr*>(&place), sizeof place) != 0)
      socket_.close();
  }

  bool send_bytes(std::string_view bytes) const {
    return send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
  }

  void send_request(const std::string& method, const std::string& path, Headers head = {},
                    const std::string& body = "") const {
    head.insert({{"Host", fmt::format("127.0.0.1:{}", port_)},
                 {"Connection", "close"},
                 {"Content-Length", std::to_string(body.size())}});
    std::string text = fmt::format("{} {} HTTP/1.1\r\n", method, path);
    for (const auto& [name, value] : head) text += fmt::format("{}: {}\r\n", name, value);
    send_bytes(text + "\r\n" + body);
  }

  bool has_news() const {
    char byte = 0;
    return recv(socket_.get(), &byte, 1, MSG_PEEK | MSG_DONTWAIT) >= 0;
  }

  // All until the server closes.
  HttpReply reply() const {
    std::string text;
    std::array<char, 16'384> chunk{};
    for (ssize_t count = 0; (count = recv(socket_.get(), chunk.data(), chunk.size(), 0)) > 0;)
      text.append(chunk.data(), count);
    const std::size_t end = text.find("\r\n\r\n");
    if (end == std::string::npos) return {};
    return {std::stoi(text.substr(9, 3)), text.substr(0, end + 2), text.substr(end + 4)};
  }

 private:
  int port_;
  Fd socket_;
};

inline HttpReply ask_loopback(int port, const std::string& method, const std::string& path,
                              LoopbackClient::Headers head = {}, const std::string& body = "") {
  const LoopbackClient client(port);
  client.send_request(method, path, std::move(head), body);
  return client.reply();
}

}  // namespace judge

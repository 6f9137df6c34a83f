#pragma once

#include <cstdint>
#include <optional>

#include "judge/serve/http.h"

namespace judge {

// Where people reach a server, and so which requests are meant for it.
class Gate {
 public:
  // `public_url` is that of a proxy, or has a name for this machine. A bad one is a UsageError.
  Gate(const std::string& host, std::uint16_t port, bool is_on_loopback,
       const std::string& public_url);

  // Without a "/" at its end.
  const std::string& url() const { return url_; }

  // An HttpError for one that names another host, or that a page of another site has made.
  void check(const HttpRequest& request) const;

  // Of the code or the cookie that it brings, if any.
  std::optional<std::string> token_in(const HttpRequest& request) const;

  // A header that gives the browser this token to keep. An empty one signs it out.
  std::pair<std::string, std::string> cookie_for(const std::string& token) const;

  // Behind a proxy on this machine, the one that it names.
  std::string address_of(const HttpRequest& request) const;

 private:
  bool is_own_name(const std::string& name) const;

  bool is_on_loopback_;
  std::string url_;
  std::string public_name_;
  std::string cookie_name_;
};

}  // namespace judge

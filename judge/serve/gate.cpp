#include "judge/serve/gate.h"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>

#include "judge/base/error.h"
#include "judge/base/pattern.h"
#include "judge/base/text.h"
#include "judge/serve/access_code.h"

namespace judge {
namespace {

// A host and perhaps a port, without that port and the brackets of an IPv6 address.
std::string name_in(const std::string& authority) {
  const auto parts = find_match(
      R"(\A (?| \[ ([0-9a-f:.]+) \] | ([a-z0-9._-]+) ) (?: :\d{1,5} )? \z)", lower_case(authority));
  return parts ? (*parts)[1] : "";
}

bool is_ip_address(const std::string& name) {
  in6_addr address{};
  return inet_pton(AF_INET, name.c_str(), &address) == 1 ||
         inet_pton(AF_INET6, name.c_str(), &address) == 1;
}

bool is_loopback_name(const std::string& name) {
  return name == "localhost" || name == "::1" || (name.starts_with("127.") && is_ip_address(name));
}

std::optional<std::string> code_in(const HttpRequest& request) {
  constexpr std::string_view scheme = "bearer ";
  const std::string given = request.header("authorization");
  if (!lower_case(given).starts_with(scheme)) return std::nullopt;
  return given.substr(scheme.size());
}

std::string machine_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return lower_case(name.data());
}

}  // namespace

Gate::Gate(const std::string& host, std::uint16_t port, bool is_on_loopback,
           const std::string& public_url)
    // Browsers give a host's cookies to all of its ports.
    : is_on_loopback_(is_on_loopback), cookie_name_(fmt::format("judge-{}", port)) {
  if (public_url.empty()) {
    const std::string name = host == "0.0.0.0" || host == "::"     ? machine_name()
                             : host.find(':') != std::string::npos ? "[" + host + "]"
                                                                   : host;
    url_ = fmt::format("http://{}:{}", name, port);
    return;
  }
  const auto parts = find_match(R"(\A (https?:// ([^/]+)) /? \z)", lower_case(public_url));
  if (parts) public_name_ = name_in((*parts)[2]);
  if (public_name_.empty())
    throw UsageError(fmt::format(
        "--url: \"{}\" is not like https://judge.example.org, which has no path", public_url));
  url_ = (*parts)[1];
  for (const auto& [scheme, usual] : {std::pair("http:", ":80"), std::pair("https:", ":443")}) {
    if (url_.starts_with(scheme) && url_.ends_with(usual)) url_.erase(url_.rfind(':'));
  }
}

// A stranger can point a name of theirs at this machine, but cannot own an address of it.
bool Gate::is_own_name(const std::string& name) const {
  return !name.empty() && (name == public_name_ || is_loopback_name(name) ||
                           (!is_on_loopback_ && (is_ip_address(name) || name == machine_name())));
}

void Gate::check(const HttpRequest& request) const {
  const std::string host = request.header("host");
  if (!is_own_name(name_in(host)))
    throw HttpError(HttpStatus::misdirected,
                    "This server does not go by that name. Its organiser can give one with --url.");
  if (request.method == "GET" || request.method == "HEAD") return;
  // A browser sends a cookie on any site's behalf, but then it names that site.
  const std::string origin = lower_case(request.header("origin"));
  const bool is_own = origin == url_ || origin == "http://" + lower_case(host);
  if (origin.empty() ? !code_in(request) && token_in(request) : !is_own)
    throw HttpError(
        HttpStatus::forbidden,
        "This request comes from another site. Behind a proxy, the server needs --url.");
}

std::optional<std::string> Gate::token_in(const HttpRequest& request) const {
  if (const auto code = code_in(request)) return token_of(*code);
  const std::string cookies = "; " + request.header("cookie") + ";";
  const std::string lead = "; " + cookie_name_ + "=";
  const std::size_t found = cookies.find(lead);
  if (found == std::string::npos) return std::nullopt;
  const std::size_t start = found + lead.size();
  return cookies.substr(start, cookies.find(';', start) - start);
}

std::pair<std::string, std::string> Gate::cookie_for(const std::string& token) const {
  return {"Set-Cookie", fmt::format("{}={}; Path=/; HttpOnly; SameSite=Lax{}{}", cookie_name_,
                                    token, url_.starts_with("https:") ? "; Secure" : "",
                                    token.empty() ? "; Max-Age=0" : "")};
}

std::string Gate::address_of(const HttpRequest& request) const {
  const std::string hops = request.header("x-forwarded-for");
  if (public_name_.empty() || hops.empty() || !is_loopback_name(request.peer)) return request.peer;
  return head_of(trimmed(std::string_view(hops).substr(hops.rfind(',') + 1)), 1, 64);
}

}  // namespace judge

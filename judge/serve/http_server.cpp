#include "judge/serve/http_server.h"

#include <fmt/format.h>
#include <sys/resource.h>

#include <atomic>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/strand.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <list>

#include "judge/base/error.h"
#include "judge/base/text.h"

namespace judge {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;

// The members are in the order that lets each be destroyed before what it uses.
class HttpServer::Listener {
 public:
  struct Load {
    std::size_t requests = 0;
    std::size_t bytes = 0;
  };

  explicit Listener(const HttpLimits& given) : limits(given) {
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    limits.connections = std::min<rlim_t>(limits.connections, files.rlim_cur / 2);
  }

  void accept();

  HttpLimits limits;
  HttpHandler* handler = nullptr;
  std::atomic<bool> is_waking = false;
  std::map<std::string, Load> loads;  // By sender.
  asio::io_context io{1};
  tcp::acceptor acceptor{io};
  asio::steady_timer pause{io};
  std::list<std::shared_ptr<Connection>> connections;  // By the time of their last request.
  // Apart, so that no page waits behind writes to the disk.
  asio::thread_pool readers{4};
  asio::thread_pool writers{4};
  // A sender has one thread of each at a time, and so have all strangers together.
  std::map<std::pair<std::string, bool>, asio::strand<asio::thread_pool::executor_type>> strands;
};

class HttpServer::Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Listener& listener, tcp::socket socket)
      : listener_(listener), socket_(std::move(socket)), timer_(listener.io) {}

  void start() {
    place_ = listener_.connections.insert(listener_.connections.end(), shared_from_this());
    error_code ignored;
    socket_.set_option(tcp::no_delay(true), ignored);
    peer_ = socket_.remote_endpoint(ignored).address().to_string();
    read_header();
  }

  void close() {
    if (!socket_.is_open()) return;
    const std::shared_ptr<Connection> alive = shared_from_this();
    error_code ignored;
    socket_.close(ignored);
    timer_.cancel();
    remove_load();
    listener_.connections.erase(place_);
  }

  void send_if_released() {
    if (is_held_ && response_.is_released && response_.is_released()) send();
  }

 private:
  using Step = void (Connection::*)();
  using Completion = std::function<void(error_code, std::size_t)>;

  // All share one type, so that Beast's and Asio's templates are compiled once.
  Completion then(Step step) {
    return [self = shared_from_this(), step](const error_code& error, std::size_t /*bytes*/) {
      if (self->socket_.is_open()) error ? self->fail(error) : (*self.*step)();
    };
  }

  void after(std::chrono::milliseconds time, Step step) {
    timer_.expires_after(time);
    timer_.async_wait([self = shared_from_this(), step, wait = ++waits_](const error_code& error) {
      // A wait that has just ended can no longer be cancelled.
      if (!error && wait == self->waits_ && self->socket_.is_open()) (*self.*step)();
    });
  }

  void read_header() {
    remove_load();
    request_ = {.method = "", .path = "", .peer = peer_};
    response_ = {};
    parser_.emplace();
    parser_->header_limit(listener_.limits.header_bytes);
    parser_->body_limit(UINT64_MAX);
    after(listener_.limits.header_time, &Connection::close);
    http::async_read_header(socket_, buffer_, *parser_, then(&Connection::admit_body));
  }

  void admit_body() {
    listener_.connections.splice(listener_.connections.end(), listener_.connections, place_);
    const std::string target(parser_->get().target());
    const std::size_t mark = target.find('?');
    request_.method = parser_->get().method_string();
    request_.path = target.substr(0, mark);
    request_.query = mark == std::string::npos ? "" : target.substr(mark + 1);
    for (const auto& field : parser_->get()) {
      const auto [header, is_new] =
          request_.headers.try_emplace(lower_case(std::string(field.name_string())));
      header->second.append(is_new ? "" : ", ").append(field.value());
    }

    allowance_ = listener_.handler->allowance(request_);
    const std::uint64_t size =
        parser_->is_done() ? 0 : parser_->content_length().value_or(allowance_.max_bytes);
    if (size > allowance_.max_bytes) return fail(http::error::body_limit);
    if (!add_load(size))
      return refuse({HttpStatus::too_many, "Wait until your other requests have ended."});
    if (parser_->is_done()) return answer();
    parser_->body_limit(allowance_.max_bytes);
    after(listener_.limits.body_time, &Connection::close);
    if (lower_case(request_.header("expect")) != "100-continue") return read_body();
    head_ = "HTTP/1.1 100 Continue\r\n\r\n";
    write(&Connection::read_body);
  }

  void read_body() { http::async_read(socket_, buffer_, *parser_, then(&Connection::answer)); }

  bool add_load(std::size_t bytes) {
    if (allowance_.sender.empty()) return true;
    Listener::Load& load = listener_.loads[allowance_.sender];
    if (load.requests == listener_.limits.requests_of_sender ||
        load.bytes + bytes > 2 * allowance_.max_bytes)
      return false;
    ++load.requests;
    load.bytes += bytes;
    added_bytes_ = bytes;
    return true;
  }

  void remove_load() {
    if (!added_bytes_) return;
    Listener::Load& load = listener_.loads[allowance_.sender];
    --load.requests;
    load.bytes -= *added_bytes_;
    added_bytes_.reset();
  }

  void answer() {
    request_.arrived = now();
    request_.body = std::move(parser_->get().body());
    stays_open_ = parser_->get().keep_alive();
    ++waits_;
    const bool writes = request_.method == "POST";
    asio::thread_pool& pool = writes ? listener_.writers : listener_.readers;
    asio::post(listener_.strands.try_emplace({allowance_.sender, writes}, pool.get_executor())
                   .first->second,
               [self = shared_from_this()]() mutable {
                 Listener& listener = self->listener_;
                 self->response_ = listener.handler->answer(self->request_);
                 std::string().swap(self->request_.body);
                 asio::post(listener.io, [back = std::move(self)] { back->hold(); });
               });
  }

  void fail(const error_code& error) {
    if (error == http::error::header_limit)
      return refuse({HttpStatus::header_too_large, "The request's header is too large."});
    if (error == http::error::body_limit)
      return refuse({HttpStatus::too_large, fmt::format("The request is larger than {} KiB.",
                                                        allowance_.max_bytes / 1024)});
    const bool is_malformed =
        error.category() == make_error_code(http::error::bad_method).category() &&
        error != http::error::end_of_stream && error != http::error::partial_message;
    is_malformed ? refuse({HttpStatus::bad_request, "The request is not HTTP."}) : close();
  }

  void refuse(const HttpError& error) {
    stays_open_ = false;
    response_ = listener_.handler->refusal(request_, error);
    hold();
  }

  void hold() {
    if (!socket_.is_open()) return;
    if (response_.hold.count() <= 0) return send();
    is_held_ = true;
    after(response_.hold, &Connection::send);
    send_if_released();
  }

  void send() {
    is_held_ = false;
    const auto status = static_cast<http::status>(response_.status);
    head_ = fmt::format("HTTP/1.1 {} {}\r\nConnection: {}\r\n", static_cast<int>(status),
                        std::string(http::obsolete_reason(status)),
                        stays_open_ ? "keep-alive" : "close");
    if (status != http::status::no_content)
      head_ +=
          fmt::format("Content-Type: {}\r\nContent-Length: {}\r\n", response_.type, body().size());
    for (const auto& [name, value] : response_.headers)
      head_ += fmt::format("{}: {}\r\n", name, value);
    head_ += "\r\n";
    if (request_.method == "HEAD") response_ = {};
    after(listener_.limits.body_time, &Connection::close);
    write(stays_open_ ? &Connection::read_header : &Connection::finish);
  }

  const std::string& body() const { return response_.file ? *response_.file : response_.body; }

  void write(Step next) {
    asio::async_write(socket_, std::array{asio::buffer(std::as_const(head_)), asio::buffer(body())},
                      then(next));
  }

  // To close with unread bytes would reset the connection, and the client might miss our answer.
  void finish() {
    error_code ignored;
    socket_.shutdown(tcp::socket::shutdown_send, ignored);
    after(listener_.limits.header_time, &Connection::close);
    head_.resize(listener_.limits.header_bytes);
    drain();
  }

  void drain() { socket_.async_read_some(asio::buffer(head_), then(&Connection::drain)); }

  Listener& listener_;
  std::list<std::shared_ptr<Connection>>::iterator place_;
  tcp::socket socket_;
  std::string peer_;
  asio::steady_timer timer_;
  std::size_t waits_ = 0;
  boost::beast::flat_buffer buffer_{std::size_t{4} * listener_.limits.header_bytes};
  std::optional<http::request_parser<http::string_body>> parser_;
  HttpHandler::Allowance allowance_;
  std::optional<std::size_t> added_bytes_;
  // While the handler works, these two are its thread's alone.
  HttpRequest request_;
  HttpResponse response_;
  std::string head_;
  bool stays_open_ = false;
  bool is_held_ = false;
};

void HttpServer::Listener::accept() {
  acceptor.async_accept([this](const error_code& error, tcp::socket socket) {
    if (error) {  // Such as too many open files, which would fail again at once.
      pause.expires_after(std::chrono::milliseconds(50));
      return pause.async_wait([this](const error_code& /*cancelled*/) { accept(); });
    }
    if (connections.size() >= limits.connections) connections.front()->close();
    std::make_shared<Connection>(*this, std::move(socket))->start();
    accept();
  });
}

HttpServer::HttpServer(const std::string& host, std::uint16_t port, const HttpLimits& limits)
    : listener_(std::make_unique<Listener>(limits)) {
  error_code unknown;
  const tcp::endpoint place(asio::ip::make_address(host, unknown), port);
  if (unknown)
    throw UsageError(
        fmt::format("--host: \"{}\" is not an address such as 127.0.0.1, or 0.0.0.0 for all; a "
                    "name goes in --url",
                    host));
  try {
    listener_->acceptor = tcp::acceptor(listener_->io, place);
  } catch (const boost::system::system_error& error) {
    throw UsageError(fmt::format("cannot listen on {}, port {}: {}; give another --host or --port",
                                 host, port, error.code().message()));
  }
}

HttpServer::~HttpServer() = default;

std::uint16_t HttpServer::port() const { return listener_->acceptor.local_endpoint().port(); }

bool HttpServer::is_on_loopback() const {
  return listener_->acceptor.local_endpoint().address().is_loopback();
}

void HttpServer::run(HttpHandler& handler, int stop_fd) {
  Listener& listener = *listener_;
  listener.handler = &handler;
  asio::posix::stream_descriptor stop(listener.io, fcntl(stop_fd, F_DUPFD_CLOEXEC, 0));
  stop.async_wait(asio::posix::stream_descriptor::wait_read,
                  [&](const error_code& /*cancelled*/) { listener.io.stop(); });
  listener.accept();
  listener.io.run();
  for (asio::thread_pool* const pool : {&listener.readers, &listener.writers}) {
    pool->stop();
    pool->join();
  }
}

void HttpServer::wake() {
  if (listener_->is_waking.exchange(true)) return;
  asio::post(listener_->io, [&listener = *listener_] {
    listener.is_waking = false;
    for (const auto& connection : listener.connections) connection->send_if_released();
  });
}

}  // namespace judge

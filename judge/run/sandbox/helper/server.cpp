#include "judge/run/sandbox/helper/server.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <stdexcept>

#include "judge/run/sandbox/helper/filter.h"
#include "judge/run/sandbox/helper/landlock.h"
#include "judge/run/sandbox/helper/launch.h"
#include "judge/run/sandbox/helper/monitor.h"
#include "judge/run/sandbox/helper/system.h"
#include "judge/run/sandbox/system_paths.h"

namespace judge::helper {
namespace {

std::vector<char*> words_in(std::string& text) {
  std::vector<char*> words;
  for (std::size_t at = 0; at < text.size(); at = text.find('\0', at) + 1)
    words.push_back(&text[at]);
  return words;
}

bool sets_same_variable(std::string_view a, std::string_view b) {
  return b.starts_with(a.substr(0, a.find('=') + 1));
}

// Files stay open to be measured. A pipe is closed, so that its reader sees the program's end.
void keep_output_files(std::vector<Fd>& streams) {
  streams.erase(streams.begin());
  std::erase_if(streams, [](const Fd& stream) {
    struct stat status {};
    return fstat(stream.get(), &status) != 0 || !S_ISREG(status.st_mode);
  });
}

// A program may open its pipes again, by a path such as /dev/stdin.
void hand_over_pipes(const std::vector<Fd>& streams, uid_t user) {
  for (const Fd& stream : streams) {
    struct stat status {};
    if (fstat(stream.get(), &status) == 0 && S_ISFIFO(status.st_mode))
      checked(privileged(SYS_fchown, stream.get(), user, user), "hand over a pipe");
  }
}

// Leaves only the program's streams in the request.
Link take_link(wire::Packet<wire::Request>& request) {
  const std::size_t count = request.header.stream_count;
  if (request.fds.size() == count) return {};
  Link link{std::move(request.fds.at(count)), {}, request.header.place_in_link};
  for (Fd& proc : std::span(request.fds).subspan(count + 1)) link.procs.push_back(std::move(proc));
  request.fds.resize(count);
  return link;
}

}  // namespace

Server::Server(const Settings& settings, int socket)
    : settings_(settings),
      socket_(socket),
      jail_(settings.has_namespaces() ? std::optional<Jail>(settings) : std::nullopt),
      scratch_(settings),
      proc_(open_folder(AT_FDCWD, std::string(jail_ ? Jail::root : "") + "/proc")),
      standard_environment_{"PATH=/usr/local/bin:/usr/bin:/bin", "LANG=C.UTF-8", "USER=nobody",
                            "HOME=" + scratch_.path(), "TMPDIR=" + scratch_.path()} {
  checked(proc_.get(), "open /proc");
  set_standing_limits(settings_);
  make_rules();
  if (settings_.is_confined()) listener_ = install_filter(settings_);
}

void Server::serve() {
  using Kind = wire::Request::Kind;
  // A reply that is lost must end the helper, or each side would wait for the other.
  const auto reply = [&](Outcome outcome, std::string_view text, std::span<const int> fds) {
    checked(wire::send(socket_, wire::Reply{outcome}, text, fds) ? 0 : -1, "reply to judge");
  };
  reply({}, scratch_.path(), std::array{scratch_.parent_fd(), proc_.get()});
  limit_open_files(settings_);
  while (auto request = wire::receive<wire::Request>(socket_)) {
    // It has stopped its run already, or came too late to.
    if (request->header.kind == Kind::cancel) continue;
    if (!request->header.keeps_scratch && scratch_.reset(request->header.extra_scratch_bytes))
      make_rules();
    reply(request->header.kind == Kind::run ? run(*request) : Outcome{}, {}, {});
  }
}

Outcome Server::run(wire::Packet<wire::Request>& request) {
  const wire::Request& header = request.header;
  const std::vector<char*> words = words_in(request.text);
  const auto variables = words.begin() + static_cast<std::ptrdiff_t>(header.argument_count);
  const auto paths = variables + static_cast<std::ptrdiff_t>(header.environment_count);
  allow({paths, words.end()}, header.limits.may_write_files);
  scratch_.admit(header.keeps_scratch, header.limits.may_write_files);
  if (settings_.counts_forks(header.limits) && !listener_) {
    throw std::runtime_error(
        "cannot let a solution start processes here: judge needs a seccomp listener for that, and "
        "this kernel has none, or the container that it runs in has taken the only one");
  }
  Link link = take_link(request);
  if (settings_.has_own_user()) hand_over_pipes(request.fds, settings_.own_user);

  Launch plan{settings_,   header.limits,   {words.begin(), variables}, {variables, paths},
              request.fds, scratch_.path(), landlock_rules_.get(),      readable_};
  for (std::string& standard : standard_environment_) {
    const auto overrides = [&](const char* given) { return sets_same_variable(standard, given); };
    if (std::none_of(variables, paths, overrides)) plan.environment.push_back(standard.data());
  }
  plan.arguments.push_back(nullptr);
  plan.environment.push_back(nullptr);

  const auto start = Clock::now();
  const pid_t process = launch(plan);
  if (std::ranges::any_of(readable_, is_of_own_process)) make_rules();
  keep_output_files(request.fds);
  const Outcome outcome = Monitor({settings_, scratch_, proc_.get(), socket_, listener_.get()},
                                  header.limits, request.fds, process, start, std::move(link))
                              .wait();
  scratch_.remove_strays();
  return outcome;
}

void Server::allow(const std::vector<std::string>& readable, bool may_write) {
  if (readable == readable_ && may_write == may_write_) return;
  if (jail_) jail_->show_only(readable);
  readable_ = readable;
  may_write_ = may_write;
  make_rules();
}

void Server::make_rules() {
  if (!settings_.has_landlock()) return;
  landlock_rules_ =
      make_landlock_rules(settings_.landlock_version, readable_, scratch_.fd(), may_write_);
}

}  // namespace judge::helper

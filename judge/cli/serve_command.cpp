#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/error.h"
#include "judge/base/interrupt.h"
#include "judge/base/text.h"
#include "judge/cli/commands.h"
#include "judge/cli/session.h"
#include "judge/config/json.h"
#include "judge/serve/http_server.h"
#include "judge/serve/site.h"

namespace judge {
namespace {

struct ServeArguments {
  std::vector<std::string> problems;
  std::string data;
  std::string roster;
  std::string host = "127.0.0.1";
  std::uint64_t port = 8080;
  std::string url;
};

void announce_start(Session& session, Round& round, const Gate& gate, std::uint16_t port) {
  const RoundState state = round.read([](const RoundState& current) { return current; });
  const std::string link = gate.url() + "/sign-in#" + state.people[the_organiser].code;
  if (state.schedule().has_ended(now()))
    session.progress().warn(
        "the contest has ended, so no new submission counts; set other times under Organise");
  Terminal& terminal = session.terminal();
  if (session.options().json) {
    terminal.out
        << json_text({{"format", 1}, {"url", gate.url()}, {"port", port}, {"organiser_url", link}})
        << '\n';
  } else {
    terminal.out << fmt::format("Serving {} at {}\n", count_of(state.problems.size(), "problem"),
                                paint(terminal, Tone::bold, gate.url()));
    if (state.people.size() > 1)
      terminal.out << fmt::format("Hand out the {} in {}\n",
                                  count_of(state.people.size() - 1, "access code"),
                                  printable(shown(round.store().accounts_file())));
    terminal.out << fmt::format(
        "Open this link to {}, and keep it to yourself:\n  {}\nCtrl-C stops.\n",
        state.people.size() > 1 ? "organise" : "try everything", link);
  }
  terminal.out.flush();
}

Exit serve(Session& session, const ServeArguments& arguments) {
  if (session.options().no_sandbox || session.options().sandbox == "none")
    throw UsageError("a server runs strangers' programs, and never without a sandbox");
  if (arguments.port > UINT16_MAX) throw UsageError("--port: expected a number from 0 to 65535");
  const std::string host = arguments.host == "localhost" ? "127.0.0.1" : arguments.host;
  HttpServer server(host, static_cast<std::uint16_t>(arguments.port));
  const Gate gate(host, server.port(), server.is_on_loopback(), arguments.url);
  if (!server.is_on_loopback() && !gate.url().starts_with("https:"))
    session.progress().warn(
        "without TLS, others on the network can read access codes and programs");

  RoundOptions options{.data_folder = arguments.data,
                       .contest = session.contest(arguments.problems),
                       .read_problem =
                           [&](const std::string& argument) {
                             Problem problem = Catalog().problem(argument);
                             session.adopt(problem);
                             return problem;
                           },
                       .on_change = [&] { server.wake(); }};
  if (!arguments.roster.empty()) options.roster = read_roster(arguments.roster, session.progress());
  Round round(session.engine(), std::move(options));
  Site site(round, gate);
  announce_start(session, round, gate, server.port());
  server.run(site, interrupt_fd());
  return Exit::interrupted;
}

}  // namespace

CliCommand serve_command() {
  auto arguments = std::make_shared<ServeArguments>();
  return {
      .name = "serve",
      .summary = "Hold a contest or a lab, for people who have only a browser",
      .examples = {"judge serve --data round",
                   "judge serve contest/ --data round --roster class.csv --host 0.0.0.0"},
      .parameters =
          {{"PROBLEM", &arguments->problems, "Ids, packages or a contest (default: all problems)"},
           {"--data", &arguments->data, "Keeps the accounts and the submissions", "DIR", true},
           {"--roster", &arguments->roster, "Give each person in it an access code", "CSV"},
           {"--host", &arguments->host,
            "Listen there; 0.0.0.0 is every network (default: 127.0.0.1)", "ADDRESS"},
           {"--port", &arguments->port, "0 takes a free one (default: 8080)", "N"},
           {"--url", &arguments->url, "What people open, behind a proxy or under another name",
            "URL"}},
      .run = [arguments](Session& session) { return serve(session, *arguments); }};
}

}  // namespace judge

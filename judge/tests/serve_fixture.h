#pragma once

#include <csignal>

#include "judge/base/pattern.h"
#include "judge/tests/support/http_client.h"
#include "judge/tests/support/project_fixture.h"

namespace judge {

// A server for the project, with the people Ana and Bo.
class ServerTest : public ProjectTest {
 protected:
  ServerTest() { write("people.csv", "name\nAna\nBo\n"); }
  ~ServerTest() override {
    if (server) {
      EXPECT_EQ(stop(SIGINT).status, 130);
    }
  }

  void start(Words arguments = {"--roster", "people.csv"}) {
    arguments.insert(arguments.begin(), {"serve", "--data", "data", "--port", "0", "--json"});
    server.emplace(command(arguments));
    eventually([&] { return server->output_so_far().ends_with("}\n"); });
    const auto link = find_match(R"("port":(\d+).*/sign-in\#([\w-]+))", server->output_so_far());
    if (!link) throw std::runtime_error(server->errors_so_far());
    port = std::stoi((*link)[1]);
    organiser = (*link)[2];
    ana = code_of_person("Ana");
    bo = code_of_person("Bo");
  }

  Finished stop(int signal) {
    server->send(signal);
    Finished finished = server->finish();
    server.reset();
    return finished;
  }

  std::string code_of_person(const std::string& name) const {
    const auto row = find_match(R"(\n"?)" + name + R"("?,([\w-]+))", read("data/accounts.csv"));
    return row ? (*row)[1] : "";
  }

  void set_contest(const std::string& contest) const {
    Json config = Json::parse(read("config.json"));
    config["contest"] = Json::parse(contest);
    write("config.json", config.dump());
  }

  // With no code, as a stranger.
  HttpReply ask(const std::string& code, const std::string& method, const std::string& path,
                const std::string& body = "") const {
    LoopbackClient::Headers head;
    if (!code.empty()) head["Authorization"] = "Bearer " + code;
    return ask_loopback(port, method, path, head, body);
  }

  HttpReply get(const std::string& code, const std::string& path) const {
    return ask(code, "GET", path);
  }

  HttpReply post(const std::string& code, const std::string& path, const Json& fields) const {
    return ask(code, "POST", path, fields.dump());
  }

  void organise(const std::string& path, const Json& fields = Json::object()) const {
    const HttpReply reply = post(organiser, path, fields);
    EXPECT_EQ(reply.status, 200) << reply.body;
  }

  HttpReply send(const std::string& code, const std::string& program,
                 const Json& more = Json::object()) const {
    Json fields{{"problem", "sum"}, {"language", "c"}, {"code", program}};
    fields.merge_patch(more);
    return post(code, "/api/submissions", fields);
  }

  int submit(const std::string& code, const std::string& program,
             const Json& more = Json::object()) const {
    const HttpReply reply = send(code, program, more);
    if (reply.status != 200) throw std::runtime_error(reply.body);
    return reply.json().at("id");
  }

  Json outcome(const std::string& code, int id) const {
    Json seen;
    EXPECT_TRUE(eventually([&] {
      seen = get(code, fmt::format("/api/submissions/{}", id)).json();
      return seen["status"] == "done";
    })) << seen;
    return seen;
  }

  Json judged(const std::string& code, const std::string& program,
              const Json& more = Json::object()) const {
    return outcome(code, submit(code, program, more));
  }

  // Such as "1 Ana 100".
  Words board(const std::string& code) const {
    const Json all = get(code, "/api/scoreboard").json();
    Words rows;
    for (const Json& row : all.at("rows"))
      rows.push_back(fmt::format("{} {} {}", row["rank"].dump(), row["name"].get<std::string>(),
                                 row["total"].dump()));
    return rows;
  }

  const std::string right = c_solution();
  const std::string only_small = c_solution(R"(printf("%d\n", a <= 10 ? a + b : -1);)");
  const std::string wrong = c_solution(R"(printf("%d\n", a - b - 1);)");

  std::optional<Running> server;
  int port = 0;
  std::string organiser;
  std::string ana;
  std::string bo;
};

}  // namespace judge

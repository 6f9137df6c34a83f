#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/error.h"
#include "judge/base/parallel.h"
#include "judge/base/text.h"
#include "judge/cli/commands.h"
#include "judge/cli/session.h"
#include "judge/report/table.h"

namespace judge {
namespace {

struct Checkup {
  std::string name;
  bool works = false;
  std::string detail{};
};

Checkup check_up_on(SandboxLevel level) {
  const bool is_full = level == SandboxLevel::full;
  try {
    make_helper_runner(level, SandboxPolicy::solution);
    return {std::string(name_of(level)), true,
            is_full ? "namespaces, Landlock and seccomp" : "Landlock and seccomp"};
  } catch (const ToolError& error) {
    return {std::string(name_of(level)), false, error.what()};
  }
}

Checkup check_up_on(const Language& language, Toolchain& toolchain, Worker& worker) {
  try {
    const std::string version = version_of(*toolchain.installed(language.id));
    toolchain.require_working(language.id, worker);
    return {language.id, true, version};
  } catch (const ToolError& error) {
    return {language.id, false, head_of(replace_all(error.what(), "\t", "  "), 5, 500)};
  }
}

std::string sandbox_advice(const std::vector<Checkup>& levels) {
  if (levels[0].works) return "";
  if (levels[1].works) {
    return "The full level needs user namespaces, which Ubuntu 24.04 and Docker refuse by "
           "default.\n"
           "On Ubuntu: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0\n"
           "The reduced level is used meanwhile, and needs nothing more.\n";
  }
  return "Both levels need seccomp and Landlock: Linux 5.13 or later, with \"landlock\" in its "
         "lsm= list.\n"
         "Until then `judge score` refuses, unless it is given --no-sandbox.\n";
}

void print_diagnoses(Terminal& terminal, const char* heading,
                     const std::vector<Checkup>& checkups) {
  terminal.out << paint(terminal, Tone::bold, heading) << '\n';
  Table table({{}, {}, {}});
  for (const Checkup& checkup : checkups) {
    Row row{{checkup.name},
            {checkup.works ? "works" : "no", checkup.works ? Tone::good : Tone::bad}};
    for (const std::string_view line : lines_of(checkup.detail)) {
      row.push_back({std::string(line)});
      table.add_row(std::exchange(row, Row(2)));
    }
  }
  table.write(terminal, 2);
}

nlohmann::ordered_json checkups_json(const std::vector<Checkup>& checkups) {
  auto listed = nlohmann::ordered_json::array();
  for (const Checkup& checkup : checkups) {
    listed.push_back(
        {{"name", checkup.name}, {"works", checkup.works}, {"detail", checkup.detail}});
  }
  return listed;
}

Exit examine_machine(Session& session) {
  const std::vector<Checkup> levels{check_up_on(SandboxLevel::full),
                                    check_up_on(SandboxLevel::reduced)};
  Engine& engine = session.engine();
  const SandboxLevel level = engine.executor.run([](Worker& worker) { return worker.level(true); });
  const Languages& configured = engine.toolchain.languages();
  std::vector<Checkup> languages(configured.size());
  {
    const Stage stage(session.progress(), "trying each language", languages.size());
    engine.executor.for_each(languages.size(), [&](std::size_t item, Worker& worker) {
      languages[item] = check_up_on(configured[item], engine.toolchain, worker);
      stage.advance();
    });
  }
  const std::string cache = engine.cache.folder().parent_path();
  if (session.options().json) {
    session.print_json({{"sandbox", name_of(level)},
                        {"levels", checkups_json(levels)},
                        {"advice", sandbox_advice(levels)},
                        {"languages", checkups_json(languages)},
                        {"cache", cache},
                        {"cores", usable_cores()}});
  } else {
    Terminal& terminal = session.terminal();
    print_diagnoses(terminal, "Sandbox", levels);
    terminal.out << sandbox_advice(levels) << '\n';
    print_diagnoses(terminal, "Languages", languages);
    terminal.out << fmt::format("\nRuns use the sandbox level {} and {}. The cache is in {}.\n",
                                name_of(level), count_of(engine.executor.workers(), "worker"),
                                printable(cache));
  }
  return levels[0].works || levels[1].works ? Exit::success : Exit::fell_short;
}

}  // namespace

CliCommand doctor_command() {
  return {.name = "doctor",
          .summary = "Show which sandbox level and which languages work here",
          .examples = {"judge doctor"},
          .run = examine_machine};
}

}  // namespace judge

#include "judge/report/commands/doctor.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/text.h"
#include "judge/report/table.h"
#include "judge/run/sandbox/level.h"

namespace judge {
namespace {

// About the best level that works.
std::string sandbox_advice(const std::vector<Checkup>& levels) {
  const auto best = std::ranges::find_if(levels, &Checkup::works);
  switch (best == levels.end() ? SandboxLevel::none : level_named(best->name).value()) {
    case SandboxLevel::full:
      return "";
    case SandboxLevel::reduced:
      return "The reduced level is the strongest here, and needs nothing more.\n"
             "The full level adds user namespaces, which Ubuntu 24.04 and Docker refuse.\n"
             "On Ubuntu: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0\n";
    case SandboxLevel::namespaces:
      return "The namespaces level is the strongest here, and needs nothing more.\n"
             "The full level adds Landlock: Linux 5.13, with \"landlock\" in its lsm= list.\n";
    case SandboxLevel::users:
      return "The users level is the strongest here. Programs can read what every user can,\n"
             "so keep problems and submissions below a closed folder. judge checks that.\n";
    case SandboxLevel::none:
      break;
  }
  return "A sandbox needs seccomp, and one of these:\n"
         "  Landlock: Linux 5.13 or later, with \"landlock\" in its lsm= list\n"
         "  user namespaces\n"
         "  root, as in a container started without --user and --cap-drop\n"
         "Until then `judge score` refuses, unless it is given --no-sandbox.\n";
}

void write_checkups(Terminal& terminal, const char* heading, const std::vector<Checkup>& checkups) {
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

}  // namespace

void write_doctor_report(Terminal& terminal, const DoctorReport& report) {
  write_checkups(terminal, "Sandbox", report.levels);
  terminal.out << sandbox_advice(report.levels) << '\n';
  write_checkups(terminal, "Languages", report.languages);
  terminal.out << fmt::format("\nRuns use the sandbox level {} and {}. The cache is in {}.\n",
                              report.sandbox, count_of(report.workers, "worker"),
                              printable(report.cache));
}

nlohmann::ordered_json doctor_json(const DoctorReport& report) {
  return {{"sandbox", report.sandbox},
          {"levels", checkups_json(report.levels)},
          {"advice", sandbox_advice(report.levels)},
          {"languages", checkups_json(report.languages)},
          {"cache", report.cache},
          {"cores", report.cores}};
}

}  // namespace judge

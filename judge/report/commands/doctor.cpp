#include "judge/report/commands/doctor.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/text.h"
#include "judge/report/table.h"

namespace judge {
namespace {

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

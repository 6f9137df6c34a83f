#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/error.h"
#include "judge/base/parallel.h"
#include "judge/base/text.h"
#include "judge/cli/commands.h"
#include "judge/cli/session.h"
#include "judge/report/commands/doctor.h"

namespace judge {
namespace {

Checkup check_up_on(const LevelTraits& level) {
  try {
    make_helper_runner(level.level, SandboxPolicy::solution);
    return {std::string(level.name), true, std::string(level.means)};
  } catch (const ToolError& error) {
    return {std::string(level.name), false, error.what()};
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

Exit examine_machine(Session& session) {
  std::vector<Checkup> levels;
  levels.reserve(confining_levels.size());
  for (const LevelTraits& level : confining_levels) levels.push_back(check_up_on(level));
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
  const DoctorReport report{levels,
                            languages,
                            std::string(name_of(level)),
                            engine.executor.workers(),
                            usable_cores(),
                            engine.cache.folder().parent_path()};
  session.present(report, doctor_json, write_doctor_report);
  return std::ranges::any_of(levels, &Checkup::works) ? Exit::success : Exit::fell_short;
}

}  // namespace

CliCommand doctor_command() {
  return {.name = "doctor",
          .summary = "Show which sandbox level and which languages work here",
          .examples = {"judge doctor"},
          .run = examine_machine};
}

}  // namespace judge

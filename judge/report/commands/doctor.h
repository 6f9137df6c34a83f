#pragma once

#include <nlohmann/json_fwd.hpp>
#include <vector>

#include "judge/report/style.h"

namespace judge {

struct Checkup {
  std::string name;
  bool works = false;
  std::string detail{};
};

struct DoctorReport {
  std::vector<Checkup> levels;  // Best first, as in `sandbox_levels`.
  std::vector<Checkup> languages;
  std::string sandbox;  // The level in use.
  std::size_t workers = 0;
  std::size_t cores = 0;
  std::string cache;
};

void write_doctor_report(Terminal& terminal, const DoctorReport& report);
nlohmann::ordered_json doctor_json(const DoctorReport& report);

}  // namespace judge

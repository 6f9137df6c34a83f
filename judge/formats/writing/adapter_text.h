#pragma once

#include "judge/model/checker.h"

// Puts a program's text inside an adapter from runtime/.
namespace judge {

// A program that is one file.
struct ProgramFile {
  std::string language;
  std::string extension;
  std::string text;
};

struct Adaptation {
  std::string role;  // "checker", "interactor" or "validator"
  Protocol called_as = Protocol::kattis;
  std::vector<std::string> arguments{};  // It always gets these.
  bool takes_scale = false;              // As in runtime/adapter.c,
  bool has_packed_input = false;         // and this too.
  bool leaves_testlib_out = false;       // The package has testlib.h beside it.
};

// As in runtime/adapter.c.
struct AdapterSettings {
  Adaptation adaptation;
  Protocol speaks = Protocol::kattis;
  std::optional<Credit> credit{};  // With none, any that the program gives is ignored.
  double full_points = 0;
  bool takes_percent = false;
};

// For a program in C, C++ or Python 3.
ProgramFile in_adapter(ProgramFile file, const AdapterSettings& settings);

}  // namespace judge

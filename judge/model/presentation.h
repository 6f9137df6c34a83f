#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "judge/base/files.h"
#include "judge/model/attribution.h"
#include "judge/model/input_stats.h"

namespace judge {

// A problem's statement in one language.
struct Translation {
  std::string language;  // Such as "en" or "pt-BR".
  fs::path file;
  std::string title{};                // If empty, its first heading, or else the problem's title.
  std::optional<std::string> text{};  // Markdown that the format derives from the file.

  bool is_markdown() const { return extension_of(file) == ".md"; }
};

// What contestants are shown and given.
struct Presentation {
  fs::path path;                          // The statement's main file, or the folder that has it.
  std::vector<Translation> translations;  // The main one first.
  fs::path file_folder;    // What "file://" stands for in a picture's address, from the statement.
  fs::path sample_folder;  // May hold what to show of a sample: NAME.interaction.
  std::map<std::string, std::variant<Number, std::string>> constants;
  std::vector<fs::path> attachments;  // Files and folders.
  Attribution attribution;
};

}  // namespace judge

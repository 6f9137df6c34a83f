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
  std::optional<std::string> text{};  // What the format derives from the file, in its markup.
  fs::path pdf{};                     // The finished document that its authors made, if any.

  bool is_markdown() const { return extension_of(file) == ".md"; }
  bool is_source() const { return is_markdown() || extension_of(file) == ".tex"; }
};

// What contestants are shown and given.
struct Presentation {
  fs::path path;                          // The statement's main file, or the folder that has it.
  std::vector<Translation> translations;  // The main one first.
  fs::path file_folder;    // What "file://" stands for in a picture's address, from the statement.
  fs::path sample_folder;  // May hold what to show of a sample: NAME.interaction.
  std::map<std::string, std::variant<Number, std::string>> constants;
  // Markdown, by a group's name and then by language. "" stands for every language.
  std::map<std::string, std::map<std::string, std::string>> group_descriptions;
  std::vector<fs::path> attachments;  // Files and folders.
  bool has_public_stubs = false;      // They hold no secret, so contestants get them too.
  Attribution attribution;

  std::map<std::string, std::string> constants_as_text() const {
    std::map<std::string, std::string> texts;
    for (const auto& [name, value] : constants) {
      const auto* const number = std::get_if<Number>(&value);
      texts[name] = number != nullptr ? format_number(*number) : std::get<std::string>(value);
    }
    return texts;
  }
};

}  // namespace judge

#include "judge/report/gradebook/feedback_names.h"

#include <fmt/format.h>

#include <set>

#include "judge/base/text.h"

namespace judge {
namespace {

// Also for Windows, where teachers and students will open it.
std::string safe_file_name(std::string_view text) {
  constexpr std::size_t max_bytes = 150;
  std::string name = printable(head_of(text, 1, max_bytes));
  std::ranges::replace_if(
      name,
      [](char letter) {
        return std::string_view("/\\:*?\"<>|").find(letter) != std::string_view::npos;
      },
      '_');
  return name.starts_with('.') || name.starts_with('-') ? "_" + name : name;
}

}  // namespace

std::vector<std::string> names_for_files(const std::vector<Student>& students) {
  std::vector<std::string> names;
  std::set<std::string> taken;
  for (const Student& student : students) {
    const std::string stem =
        safe_file_name(student.name + (student.id.empty() ? "" : "_" + student.id));
    std::string name = stem;
    for (int copy = 2; !taken.insert(lower_case(name)).second; ++copy)
      name = fmt::format("{} ({})", stem, copy);
    names.push_back(name);
  }
  return names;
}

std::vector<std::string> feedback_file_names(const Gradebook& book) {
  std::vector<std::string> names = names_for_files(book.course.students);
  for (std::string& name : names) name += ".html";
  return names;
}

// Moodle finds the number after the first "_", and skips a name that starts with "." or "~".
std::string feedback_name_for_moodle(const std::string& name, const std::string& number) {
  std::string words = replace_all(safe_file_name(name), "_", " ");
  words.erase(0, words.find_first_not_of(" .~-"));
  return fmt::format("{}_{}_assignsubmission_file_feedback.html",
                     words.empty() ? "Participant" : words, number);
}

}  // namespace judge

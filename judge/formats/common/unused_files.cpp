#include "judge/formats/common/unused_files.h"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text.h"

namespace judge {
namespace {

// Neighbours in the list match together too, as "test case" does.
bool is_phrase_in(const std::string& word, const std::string& list) {
  return (" " + list + " ").find(" " + word + " ") != std::string::npos;
}

// "Input_01.txt" gives "input".
std::string stem_letters(const fs::path& path) {
  std::string stem = lower_case(path.stem().native());
  std::erase_if(stem, [](char c) { return (c >= '0' && c <= '9') || c == '_' || c == '-'; });
  return stem;
}

}  // namespace

bool is_test_extension(const std::string& extension) {
  return extension == ".in" || extension == ".ans" || extension == ".out";
}

bool is_accessory(const fs::path& path) {
  const std::string name = lower_case(path.filename().native());
  return is_backup(path) || name.starts_with("._") ||
         is_phrase_in(name, "a.out makefile cmakelists.txt __pycache__ __macosx .ds_store") ||
         (is_phrase_in(stem_letters(path), "readme license notes todo") &&
          (!path.has_extension() ||
           is_phrase_in(extension_of(path),
                        ".txt .rst .adoc .org .markdown .doc .docx .odt .rtf .mit"))) ||
         is_phrase_in(
             extension_of(path),
             ".md .tex .pdf .html .desc .hint .interaction .png .jpg .jpeg .gif .svg .h .hpp "
             ".statement .o .exe .class .pyc .ini .db .identifier");
}

bool looks_like_test(const fs::path& path) {
  if (is_accessory(path)) return false;
  const std::string endings = ".i .in .inp .input .ans .answer .out .output .a .ok .expected";
  const std::string ending = extension_of(path);
  if (is_phrase_in(ending, endings + " .zip .tar .tgz .gz .xz .7z .rar")) return true;
  if (is_phrase_in(extension_of(path.stem()), endings)) return true;
  const std::string word = stem_letters(path);
  return (ending.empty() || ending == ".txt" || ending == ".dat") &&
         (word.empty() ||
          is_phrase_in(word, "in input out output ans answer expected test case sample"));
}

bool looks_like_tool(const fs::path& path) {
  const bool is_binary = !path.has_extension() && !fs::is_directory(path);
  return !is_binary && !is_accessory(path) &&
         is_phrase_in(stem_letters(path),
                      "check checker chk spj interact interactor val validate validator verifier "
                      "inputvalidator outputvalidator inputvalidators outputvalidators");
}

void report_unused(Problem& problem, const std::vector<fs::path>& paths,
                   const std::string& advice) {
  std::map<fs::path, std::vector<fs::path>> by_folder;
  for (const fs::path& path : paths) by_folder[path.parent_path()].push_back(path);
  for (auto& [folder, files] : by_folder) {
    std::sort(files.begin(), files.end());
    std::string names = shown(files[0]);
    if (files.size() > 2) names += ", " + files[1].filename().native();
    if (files.size() > 3) {
      names += fmt::format(" and {} more", files.size() - 2);
    } else if (files.size() > 1) {
      names += " and " + files.back().filename().native();
    }
    problem.remarks.unused_tests.push_back(
        fmt::format("{} {} not used: {}", names, files.size() > 1 ? "are" : "is", advice));
    problem.remarks.warnings.push_back(problem.remarks.unused_tests.back());
  }
}

}  // namespace judge

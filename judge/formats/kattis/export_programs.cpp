#include "judge/formats/kattis/export_programs.h"

#include "judge/formats/kattis/export_draft.h"
#include "judge/formats/kattis/inlined.h"

namespace judge {

bool is_c_family(const Source& source) {
  static const std::set<std::string> endings{".c", ".cc", ".cpp", ".cxx", ".c++"};
  return endings.contains(extension_of(source.units.front()));
}

FileTexts portable_files(const Source& source) {
  if (source.language == script_language) return source.files;
  FileTexts files;
  if (is_c_family(source)) {
    std::set<std::string> stems;
    for (const fs::path unit : source.units) {
      const char* const ending = unit.extension() == ".c" ? ".c" : ".cpp";
      files[unique_name(unit.stem(), stems) + ending] = with_headers_inlined(source, unit);
    }
    return files;
  }
  const fs::path home = fs::path(source.units.front()).parent_path();
  for (const auto& [name, text] : source.files) {
    const bool is_below = !home.empty() && is_within(name, home);
    files[is_below ? fs::path(name).lexically_relative(home).native() : name] = text;
  }
  return files;
}

void write_folder(const fs::path& folder, const FileTexts& files) {
  using fs::perms;
  for (const auto& [name, text] : files) {
    write_file(folder / name, text);
    if (name != "build" && name != "run") continue;
    fs::permissions(folder / name, perms::owner_exec | perms::group_exec | perms::others_exec,
                    fs::perm_options::add);
  }
}

}  // namespace judge

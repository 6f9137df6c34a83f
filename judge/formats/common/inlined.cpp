#include "judge/formats/common/inlined.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <set>

#include "judge/base/error.h"
#include "judge/base/files.h"
#include "judge/base/hash.h"
#include "judge/run/toolchain/references.h"

namespace judge {
namespace {

constexpr std::int64_t max_inlined_bytes = 16 * mebibyte;
constexpr std::size_t max_include_depth = 200;

class Inliner {
 public:
  explicit Inliner(const Source& source) : source_(source) {}

  void add_file(const std::string& file) {
    if (finished_.contains(file) || std::count(open_.begin(), open_.end(), file) > 0) return;
    if (open_.size() > max_include_depth || std::ssize(text_) > max_inlined_bytes) {
      throw UsageError(source_.name + " is too large or too deeply nested with its headers in it");
    }
    open_.push_back(file);
    const bool is_conditional = conditions_ > 0;
    bool is_guarded = false;
    const std::string& text = source_.files.at(file);
    std::size_t copied = 0;
    for (const Directive& directive : directives_of(text)) {
      if (directive.name.starts_with("if")) ++conditions_;
      if (directive.name == "endif") --conditions_;
      const bool guards = directive.name == "pragma" && directive.operand == "once" && !is_guarded;
      const std::optional<std::string> header = local_header(directive);
      if (!guards && !header) continue;
      text_.append(text, copied, directive.begin - copied);
      copied = directive.end + (text[directive.end] == '\n' ? 1 : 0);
      if (header) {
        add_file(*header);
      } else {
        text_ += fmt::format("#ifndef {0}\n#define {0}\n", "INLINED_" + sha256(file).substr(0, 12));
        is_guarded = true;
        if (!is_conditional) finished_.insert(file);
      }
    }
    text_.append(text, copied);
    if (!text_.ends_with('\n')) text_ += '\n';
    if (is_guarded) text_ += "#endif\n";
    open_.pop_back();
  }

  const std::string& text() const { return text_; }

 private:
  std::optional<std::string> local_header(const Directive& directive) const {
    const std::optional<FileReference> named = included_header(directive);
    if (!named) return std::nullopt;
    std::vector<fs::path> folders(source_.include_dirs.begin(), source_.include_dirs.end());
    if (named->looks_beside) folders.insert(folders.begin(), fs::path(open_.back()).parent_path());
    for (const fs::path& folder : folders) {
      const std::string header = (folder / named->path).lexically_normal();
      if (source_.files.contains(header)) return header;
    }
    return std::nullopt;
  }

  const Source& source_;
  std::vector<std::string> open_;
  std::set<std::string> finished_;  // Have "#pragma once", and were included outside any #if.
  int conditions_ = 0;
  std::string text_;
};

}  // namespace

std::string with_headers_inlined(const Source& source, const std::string& unit) {
  Inliner inliner(source);
  inliner.add_file(unit);
  return inliner.text();
}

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

bool is_name_character(char character) {
  return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_' ||
         character == '.' || character == '-';
}

std::string plain_name(std::string name) {
  std::replace_if(name.begin(), name.end(), std::not_fn(is_name_character), '_');
  return name.empty() || name.front() == '.' || name.front() == '-' ? "_" + name : name;
}

std::string unique_name(const std::string& wanted, std::set<std::string>& taken) {
  std::string name = plain_name(wanted);
  for (int copy = 2; !taken.insert(name).second; ++copy)
    name = fmt::format("{}_{}", plain_name(wanted), copy);
  return name;
}

void make_executable(const fs::path& file) {
  using fs::perms;
  fs::permissions(file, perms::owner_exec | perms::group_exec | perms::others_exec,
                  fs::perm_options::add);
}

void write_folder(const fs::path& folder, const FileTexts& files) {
  for (const auto& [name, text] : files) {
    write_file(folder / name, text);
    if (name == "build" || name == "run") make_executable(folder / name);
  }
}

}  // namespace judge

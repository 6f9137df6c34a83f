#include "judge/run/debug/own_code.h"

#include <algorithm>

#include "judge/base/paths.h"
#include "judge/base/text.h"

namespace judge {
namespace {

// A source's name is that of its main file, or of its folder.
std::string name_for_user(const Source& source, const std::string& file) {
  const fs::path unit = source.own_unit();
  const fs::path name = source.name;
  if (extension_of(name) != extension_of(unit) && source.files.size() > source.included.size() + 1)
    return name / file;
  if (file == unit) return name;
  return (name.parent_path() / fs::path(file).lexically_relative(unit.parent_path()))
      .lexically_normal();
}

bool is_serious(std::string_view warning) {
  static const std::vector<std::string> options = words_of(
      "uninitialized maybe-uninitialized sometimes-uninitialized return-type format format= "
      "overflow integer-overflow constant-conversion shift-count-overflow shift-overflow= "
      "div-by-zero division-by-zero array-bounds array-bounds= sequence-point unsequenced "
      "empty-body misleading-indentation return-local-addr return-stack-address bool-compare "
      "logical-not-parentheses tautological-compare type-limits infinite-recursion unused-value "
      "sizeof-pointer-memaccess sizeof-array-argument memset-transposed-args memset-elt-size "
      "implicit-function-declaration aggressive-loop-optimizations main");
  const auto says = [&](const std::string& text) { return warning.find(text) != warning.npos; };
  // `a + b >> 1` is an idiom, but `x & 1 == 0` and `if (a = b)` are mistakes.
  if (says("[-Wparentheses]")) return says("comparison") || says("assignment");
  return std::ranges::any_of(options,
                             [&](const std::string& option) { return says("[-W" + option + "]"); });
}

}  // namespace

OwnCode::OwnCode(const Source& source, const std::vector<std::string>& staged_units) {
  for (const auto& [name, text] : source.files) {
    if (source.is_included(name)) continue;
    const auto unit = std::ranges::find(source.units, name);
    const std::vector<std::string_view> lines = lines_of(text);
    files_[unit != source.units.end() ? staged_units.at(unit - source.units.begin()) : name] = {
        name_for_user(source, name), {lines.begin(), lines.end()}};
  }
}

// A compiler gets "./a.cpp" in a folder that varies. Java names a file without its folder.
const OwnCode::File* OwnCode::find(std::string_view path) const {
  if (const std::size_t dot = path.find("/./"); dot != std::string::npos)
    path.remove_prefix(dot + 1);
  const auto exact = files_.find(fs::path(path).lexically_normal());
  if (exact != files_.end()) return &exact->second;
  const auto named = std::ranges::find_if(
      files_, [&](const auto& file) { return fs::path(file.first).filename() == path; });
  return named != files_.end() ? &named->second : nullptr;
}

std::optional<SourceNote> OwnCode::note_at(const Frame& frame) const {
  constexpr std::size_t max_code_bytes = 200;
  const File* const file = find(frame.file);
  if (file == nullptr || frame.line < 1 || frame.line > std::ssize(file->lines))
    return std::nullopt;
  return SourceNote{"", file->name, frame.line,
                    head_of(trimmed(file->lines[frame.line - 1]), 1, max_code_bytes)};
}

std::vector<SourceNote> serious_warnings(std::string_view compiler_output, const OwnCode& code) {
  constexpr std::string_view label = ": warning: ";
  std::vector<SourceNote> warnings;
  for (const std::string_view line : lines_of(compiler_output)) {
    const std::size_t at = line.find(label);
    if (at == std::string::npos || !is_serious(line)) continue;
    std::optional<SourceNote> note = code.note_at(frame_at(line).value_or(Frame{}));
    if (!note) continue;
    const std::string_view message = line.substr(at + label.size());
    note->message = head_of(message.substr(0, message.rfind(" [-W")), 1, 300);
    warnings.push_back(std::move(*note));
  }
  return warnings;
}

}  // namespace judge

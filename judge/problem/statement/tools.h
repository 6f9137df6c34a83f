#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/base/error.h"

// pandoc and typst, in the sandbox. They see only what they are given, and typst also the fonts.
namespace judge {

struct Engine;

// If it is not installed, how to get it. To run it is then a ToolError that says so.
std::optional<std::string> missing_pandoc();
std::optional<std::string> missing_typst();

// What pandoc says of a place in its input.
struct PandocRemark {
  std::string type;  // Its own name for that, such as "SkippedContent".
  std::string text;
  std::size_t line;
};

struct Converted {
  std::string text;
  std::vector<PandocRemark> remarks;
};

// A text that pandoc cannot read. The message has no place in it.
struct PandocError : UsageError {
  PandocError(const std::string& message, std::size_t at) : UsageError(message), line(at) {}
  std::size_t line;  // 0 if it is not known.
};

// The options name the two formats. pandoc opens no file that the text names.
Converted run_pandoc(const std::string& text, std::vector<std::string> options, Engine& engine);

// Of these files, "main.typ" is ours. A failure is a UsageError if the others are at fault.
std::string run_typst(const std::map<std::string, std::string>& files,
                      std::vector<std::string> options, Engine& engine);

// A picture, whose name has its extension, as "png" or "svg". Of a PDF, the first page.
std::string converted_picture(const std::string& name, const std::string& bytes,
                              const std::string& format, Engine& engine);

std::size_t count_pages(const std::string& pdf, Engine& engine);

}  // namespace judge

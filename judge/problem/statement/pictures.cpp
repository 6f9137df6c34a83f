#include "judge/problem/statement/pictures.h"

#include <fmt/format.h>
#include <libxml/uri.h>

#include <algorithm>

#include "judge/base/error.h"
#include "judge/base/hash.h"
#include "judge/base/text.h"
#include "judge/problem/statement/own_file.h"
#include "judge/problem/statement/tools.h"

namespace judge {
namespace {

// In one statement. A picture counts each time that it is shown.
constexpr std::size_t max_picture_bytes = 32 * mebibyte;

// LaTeX needs no extension.
fs::path with_extension(const fs::path& file) {
  for (const char* const extension : {"", ".png", ".jpg", ".jpeg", ".svg", ".pdf"}) {
    if (fs::is_regular_file(file.native() + extension)) return file.native() + extension;
  }
  return file;
}

// Why a statement does without it; empty if it need not.
std::string reason_to_leave_out(const fs::path& file) {
  if (extension_of(file) == ".pdf" && fs::exists(file)) return missing_typst().value_or("");
  const fs::path drawing = fs::path(file).replace_extension(".asy");
  return fs::exists(file) || !fs::exists(drawing)
             ? ""
             : "make it from " + shown(drawing) + " with Asymptote";
}

Picture read_picture(const fs::path& file, const std::string& written, Engine& engine) {
  Picture picture{file, "", "", read_file(file, max_picture_bytes)};
  const bool is_pdf = picture.bytes.starts_with("%PDF");
  try {
    if (is_pdf) picture.bytes = converted_picture("a.pdf", picture.bytes, "svg", engine);
  } catch (const UsageError& error) {
    throw UsageError(shown(file) + ": " + error.what());
  }
  const std::string_view bytes = picture.bytes;
  const std::string type =
      bytes.starts_with("\x89PNG")        ? "png"
      : bytes.starts_with("\xFF\xD8\xFF") ? "jpeg"
      : bytes.starts_with("GIF8")         ? "gif"
      : (is_pdf || extension_of(file) == ".svg") && bytes.find("<svg") != std::string::npos
          ? "svg+xml"
          : "";
  if (type.empty())
    throw UsageError(shown(file) +
                     " is not a PNG, JPEG, GIF, SVG or PDF picture; convert it to one");
  std::string stem = fs::path(written).lexically_normal().replace_extension();
  const std::string extension = type == "jpeg" ? ".jpg" : "." + type.substr(0, 3);
  if (lower_case(stem).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") !=
          std::string::npos ||
      file.extension() != extension)
    stem = "picture-" + sha256(bytes).substr(0, 12);
  picture.name = stem + extension;
  picture.media_type = "image/" + type;
  return picture;
}

struct PictureLoader {
  void load(Element& element) {
    if (element.tag != "img") return;
    element.children.clear();
    std::string& address = element.attributes["src"];
    if (const fs::path& own = reading.problem.statement.file_folder;
        address.starts_with("file://") && !own.empty())
      address = own / address.substr(7, address.find('?') - 7);
    if (address.starts_with("//") || address.find(':') < address.find('/'))
      return leave_out(element, "save it beside the statement");
    std::string written = address;
    xmlURIUnescapeString(address.c_str(), 0, written.data());
    written = replace_all(written.substr(0, written.find('\0')), "\\", "/");
    try {
      const fs::path file =
          own_file(reading.problem, with_extension((reading.folder / written).lexically_normal()));
      if (const std::string reason = reason_to_leave_out(file); !reason.empty())
        return leave_out(element, reason);
      address = picture_at(file, written).name;
    } catch (const UsageError& error) {
      reading.faults.fail(error.what());
    }
  }

  void leave_out(Element& image, const std::string& reason) const {
    const std::string name = head_of(image.attribute("src"), 1, 80);
    reading.faults.warn(fmt::format("the picture {} is left out; {}", name, reason));
    image = text_node("[" + (image.attribute("alt").empty() ? name : image.attribute("alt")) + "]");
  }

  const Picture& picture_at(const fs::path& file, const std::string& written) {
    auto known = std::ranges::find(pictures, file, &Picture::source);
    if (known == pictures.end() && total_bytes <= max_picture_bytes)
      known = pictures.insert(known, read_picture(file, written, reading.engine));
    if (total_bytes > max_picture_bytes || (total_bytes += known->bytes.size()) > max_picture_bytes)
      throw UsageError(fmt::format("its pictures have more than {} MiB; scale them down",
                                   max_picture_bytes / mebibyte));
    return *known;
  }

  Reading& reading;
  std::vector<Picture> pictures{};
  std::size_t total_bytes = 0;
};

}  // namespace

std::vector<Picture> load_pictures(Elements& blocks, Reading& reading) {
  PictureLoader loader{reading};
  visit_all(blocks, [&](Element& element) { loader.load(element); });
  return std::move(loader.pictures);
}

}  // namespace judge

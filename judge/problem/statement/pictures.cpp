#include "judge/problem/statement/pictures.h"

#include <fmt/format.h>
#include <libxml/uri.h>

#include <algorithm>

#include "judge/base/error.h"
#include "judge/base/hash.h"
#include "judge/base/text.h"
#include "judge/problem/statement/own_file.h"

namespace judge {
namespace {

// In one statement. A picture counts each time that it is shown.
constexpr std::size_t max_picture_bytes = 32 * mebibyte;

Picture read_picture(const fs::path& file, const std::string& written) {
  Picture picture{file, "", "", read_file(file, max_picture_bytes)};
  const std::string_view bytes = picture.bytes;
  const std::string type = bytes.starts_with("\x89PNG")        ? "png"
                           : bytes.starts_with("\xFF\xD8\xFF") ? "jpeg"
                           : bytes.starts_with("GIF8")         ? "gif"
                           : extension_of(file) == ".svg" && bytes.find("<svg") != std::string::npos
                               ? "svg+xml"
                               : "";
  if (type.empty())
    throw UsageError(shown(file) + " is not a PNG, JPEG, GIF or SVG picture; convert it to one");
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
    for (Element& child : element.children) load(child);
    if (element.tag != "img") return;
    element.children.clear();
    std::string& address = element.attributes["src"];
    if (const fs::path& own = problem.statement.file_folder;
        address.starts_with("file://") && !own.empty())
      address = own / address.substr(7, address.find('?') - 7);
    if (address.starts_with("//") || address.find(':') < address.find('/')) {
      faults.warn(fmt::format("the picture {} is left out; save it beside the statement",
                              head_of(address, 1, 80)));
      element = text_node("[" + element.attribute("alt") + "]");
      return;
    }
    std::string written = address;
    xmlURIUnescapeString(address.c_str(), 0, written.data());
    written = replace_all(written.substr(0, written.find('\0')), "\\", "/");
    try {
      address = picture_at(written).name;
    } catch (const UsageError& error) {
      faults.fail(error.what());
    }
  }

  const Picture& picture_at(const std::string& written) {
    const fs::path file = own_file(problem, (folder / written).lexically_normal());
    auto known = std::ranges::find(pictures, file, &Picture::source);
    if (known == pictures.end() && total_bytes <= max_picture_bytes)
      known = pictures.insert(known, read_picture(file, written));
    if (total_bytes > max_picture_bytes || (total_bytes += known->bytes.size()) > max_picture_bytes)
      throw UsageError(fmt::format("its pictures have more than {} MiB; scale them down",
                                   max_picture_bytes / mebibyte));
    return *known;
  }

  const Problem& problem;
  const fs::path& folder;
  StatementFaults& faults;
  std::vector<Picture> pictures{};
  std::size_t total_bytes = 0;
};

}  // namespace

std::vector<Picture> load_pictures(Elements& blocks, const Problem& problem, const fs::path& folder,
                                   StatementFaults& faults) {
  PictureLoader loader{problem, folder, faults};
  for (Element& block : blocks) loader.load(block);
  return std::move(loader.pictures);
}

}  // namespace judge

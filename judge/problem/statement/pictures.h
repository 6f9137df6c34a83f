#pragma once

#include "judge/problem/statement/reading.h"

namespace judge {

struct Picture {
  fs::path source;
  std::string name;  // Plain enough for LaTeX, and with the extension that its content calls for.
  std::string media_type;
  std::string bytes;
};

// Reads the files that the `img` elements name, from the statement's folder. Each "src" becomes the
// name of a Picture. One in PDF becomes SVG.
std::vector<Picture> load_pictures(Elements& blocks, Reading& reading);

}  // namespace judge

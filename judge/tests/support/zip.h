#pragma once

#include <archive.h>
#include <archive_entry.h>

#include <clocale>

#include "judge/tests/support/support.h"

namespace judge {

// Names are stored as given, however wrong, and marked as UTF-8 unless the locale is "C". A content
// that starts with "-> " makes a link.
inline void write_zip(const fs::path& path,
                      const std::vector<std::pair<std::string, std::string>>& files,
                      const char* locale = "C.UTF-8") {
  const locale_t before = uselocale(newlocale(LC_CTYPE_MASK, locale, nullptr));
  archive* const zip = archive_write_new();
  archive_write_set_format_zip(zip);
  archive_write_open_filename(zip, path.c_str());
  for (const auto& [name, content] : files) {
    const bool is_link = content.starts_with("-> ");
    archive_entry* const entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_mode(entry, (is_link ? AE_IFLNK : AE_IFREG) | 0644);
    if (is_link) archive_entry_set_symlink(entry, content.c_str() + 3);
    archive_entry_set_size(entry, is_link ? 0 : static_cast<la_int64_t>(content.size()));
    archive_write_header(zip, entry);
    if (!is_link) archive_write_data(zip, content.data(), content.size());
    archive_entry_free(entry);
  }
  archive_write_free(zip);
  freelocale(uselocale(before));
}

}  // namespace judge

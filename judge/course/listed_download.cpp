#include "judge/course/listed_download.h"

#include <algorithm>
#include <map>

namespace judge {

const FolderEntry* child_named(const FolderEntry& folder, std::string_view name) {
  const auto found = std::ranges::find(folder.children, name, &FolderEntry::name);
  return found != folder.children.end() && found->fault.empty() ? &*found : nullptr;
}

std::optional<ListedDownload> read_listed_download(const FolderEntry& folder) {
  std::optional<ListedDownload> download = read_gradescope_export(folder);
  if (!download) download = read_classroom50_download(folder);
  if (!download) download = read_servers_sources(folder);
  if (!download) return std::nullopt;
  std::map<const FolderEntry*, std::size_t> authors;
  for (const ListedWork& work : download->students) ++authors[work.folder];
  for (ListedWork& work : download->students) {
    if (work.folder != nullptr && authors[work.folder] > 1) work.team = work.folder->name;
  }
  return download;
}

}  // namespace judge

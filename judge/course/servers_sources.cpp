#include "judge/config/json.h"
#include "judge/course/listed_download.h"

// The sources.zip of `judge serve`: a folder for each person, and a list of what each sent.
namespace judge {
namespace {

// Even a bad archive is found, since it was a try.
SentWork sent_work(const ConfigNode& node, const FolderEntry* folder) {
  SentWork work{folder, node.at("path").text(), node.at("problem").text(), node["language"].text(),
                node.at("minute").integer()};
  if (work.relative.empty()) node["path"].refuse("expected a file or a folder");
  for (const fs::path& part : work.relative) {
    if (work.entry == nullptr) break;
    const std::vector<FolderEntry>& children = work.entry->children;
    const auto found = std::ranges::find(children, part.native(), &FolderEntry::name);
    const bool is_found = found != children.end() && (found->obstacle == Obstacle::none ||
                                                      found->obstacle == Obstacle::bad_archive);
    work.entry = is_found ? &*found : nullptr;
  }
  return work;
}

}  // namespace

std::optional<ListedDownload> read_servers_sources(const FolderEntry& folder) {
  const FolderEntry* const list = child_named(folder, "judge-submissions.json");
  if (list == nullptr || list->is_folder) return std::nullopt;
  const ConfigNode root = parse_json(read_file(list->path), list->shown);
  if (root.at("format").integer() != 1) root["format"].refuse("this needs a newer judge");
  ListedDownload download{Platform::none, list};
  for (const ConfigNode& person : root.at("people").items()) {
    ListedWork work{child_named(folder, person.at("folder").text()), person.at("name").text(),
                    person["id"].text()};
    for (const ConfigNode& one : person.at("submissions").items())
      work.sent.push_back(sent_work(one, work.folder));
    download.students.push_back(std::move(work));
  }
  return download;
}

}  // namespace judge

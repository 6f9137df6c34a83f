#include "judge/config/json.h"
#include "judge/course/listed_download.h"

// The sources.zip of `judge serve`: a folder for each person, and a list of what each sent.
namespace judge {

std::optional<ListedDownload> read_servers_sources(const FolderEntry& folder) {
  const FolderEntry* const list = child_named(folder, "judge-submissions.json");
  if (list == nullptr || list->is_folder) return std::nullopt;
  const ConfigNode root = parse_json(read_file(list->path), list->shown);
  if (root.at("format").integer() != 1) root["format"].refuse("this needs a newer judge");
  ListedDownload download{Platform::none, list};
  for (const ConfigNode& person : root.at("people").items()) {
    ListedWork work{child_named(folder, person.at("folder").text()), person.at("name").text(),
                    person["id"].text()};
    for (const ConfigNode& part : person.at("submissions").members())
      work.parts[part.key()] = {part.at("problem").text(), part["language"].text()};
    download.students.push_back(std::move(work));
  }
  return download;
}

}  // namespace judge

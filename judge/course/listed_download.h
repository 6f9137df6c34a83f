#pragma once

#include "judge/course/hand_ins.h"

// Downloads in which a file of the platform's says whose each folder is, and when it came.
namespace judge {

struct ListedWork {
  const FolderEntry* folder = nullptr;  // None if the download lacks it.
  std::string name;
  std::string id;
  UploadTime time{};
  bool is_late = false;
  std::string team{};            // If several share the folder.
  std::vector<SentWork> sent{};  // One that the download lacks has no entry.
};

struct ListedDownload {
  Platform platform = Platform::none;
  const FolderEntry* list = nullptr;
  std::vector<ListedWork> students{};
  std::set<std::string> added_files{};  // The platform puts these into each folder.
};

// None if the folder is not of that platform. A list that cannot be read is a UsageError.
std::optional<ListedDownload> read_gradescope_export(const FolderEntry& folder);
std::optional<ListedDownload> read_classroom50_download(const FolderEntry& folder);
std::optional<ListedDownload> read_servers_sources(const FolderEntry& folder);

// Any of those, with its teams named.
std::optional<ListedDownload> read_listed_download(const FolderEntry& folder);

// Null if the folder has no such child that can be read.
const FolderEntry* child_named(const FolderEntry& folder, std::string_view name);

}  // namespace judge

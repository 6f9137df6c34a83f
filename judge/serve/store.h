#pragma once

#include <span>

#include "judge/base/fd.h"
#include "judge/serve/database.h"
#include "judge/serve/records.h"

namespace judge {

// A server's data folder. Each change is on the disk when its call returns, or else it is a
// DatabaseError and nothing has changed. Any thread may call it.
class Store {
 public:
  // A folder that another server has open, or that is from a later release, is a UsageError.
  explicit Store(const fs::path& folder);

  // Those that no submission may read.
  static std::vector<fs::path> files_in(const fs::path& folder);
  fs::path accounts_file() const { return files_in(folder_).back(); }

  Records load();
  SentFiles files_of(std::int64_t entry);
  JudgedEntry judged(std::int64_t entry, std::int64_t rejudging);

  // From that place in the list on.
  void put_people(std::size_t first, std::span<const Person> people);
  void put_settings(const RoundSettings& settings);
  void put_judgement(std::int64_t entry, const Judgement& judgement, const JudgedEntry& judged);
  void add_announcement(const Announcement& announcement);
  void add_rejudging(const Rejudging& rejudging, const std::vector<std::int64_t>& entries);

  // Returns its id.
  std::int64_t add_entry(const RoundEntry& entry, const SentFiles& files);

 private:
  fs::path folder_;
  Fd lock_;
  Database writer_;
  Database reader_;  // Its own connection, so that it waits for no write.
};

}  // namespace judge

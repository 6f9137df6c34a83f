#include "judge/serve/store.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <nlohmann/json.hpp>

#include "judge/config/numbers.h"
#include "judge/scoring/result_json.h"

namespace judge {
namespace {

constexpr std::int64_t application_id = 0x6a756467;  // "judg"

// Each brings a database from the version of its place to the next. None may ever change.
// Times are milliseconds since 1970, and 0 where there is none.
constexpr std::array migrations{R"(
  CREATE TABLE people (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL, roster_id TEXT NOT NULL, code TEXT NOT NULL UNIQUE);
  CREATE TABLE submissions (
    id INTEGER PRIMARY KEY, person INTEGER NOT NULL REFERENCES people, problem TEXT NOT NULL,
    purpose INTEGER NOT NULL, language TEXT NOT NULL, file_name TEXT NOT NULL,
    arrived INTEGER NOT NULL, rejudging INTEGER NOT NULL DEFAULT 0);
  CREATE TABLE files (
    submission INTEGER PRIMARY KEY REFERENCES submissions, content BLOB NOT NULL,
    input BLOB NOT NULL);
  CREATE TABLE judgements (
    submission INTEGER NOT NULL REFERENCES submissions, rejudging INTEGER NOT NULL,
    tests_key TEXT NOT NULL, is_machine_fault INTEGER NOT NULL, lacks_diagnosis INTEGER NOT NULL,
    mark TEXT NOT NULL, result TEXT NOT NULL, PRIMARY KEY (submission, rejudging));
  CREATE TABLE rejudgings (id INTEGER PRIMARY KEY, made INTEGER NOT NULL, subject TEXT NOT NULL);
  CREATE TABLE announcements (id INTEGER PRIMARY KEY, made INTEGER NOT NULL, text TEXT NOT NULL);
  CREATE TABLE settings (
    id INTEGER PRIMARY KEY CHECK (id = 1), opened INTEGER NOT NULL, has_own_times INTEGER NOT NULL,
    starts INTEGER NOT NULL, ends INTEGER NOT NULL, frozen INTEGER NOT NULL,
    revealed INTEGER NOT NULL, is_hidden INTEGER NOT NULL);
)"};

std::int64_t stored_time(std::optional<Instant> time) {
  return time ? time->time_since_epoch().count() : 0;
}

std::int64_t stored_flag(bool flag) { return flag ? 1 : 0; }

Instant time_in(const Database::Row& row, int column) {
  return Instant(std::chrono::milliseconds(row.number(column)));
}

std::optional<Instant> any_time_in(const Database::Row& row, int column) {
  return row.number(column) != 0 ? std::optional(time_in(row, column)) : std::nullopt;
}

std::string stored_contest_mark(const ContestMark& mark) {
  return json_text({{"verdict", code_of(mark.verdict)},
                    {"score", score_to_json(mark.score)},
                    {"max_score", score_to_json(mark.max_score)},
                    {"lower_is_better", mark.lower_is_better},
                    {"solved", mark.is_solved},
                    {"subtasks", mark.subtasks}});
}

ContestMark contest_mark_in(const ConfigNode& node) {
  ContestMark mark{
      .verdict = verdict_from_code(node.at("verdict").text()).value(),
      .max_score = node["max_score"].is_null() ? unbounded : node["max_score"].number(),
      .lower_is_better = node["lower_is_better"].boolean(),
      .is_solved = node["solved"].boolean()};
  if (!node["score"].is_null()) mark.score = node["score"].number();
  for (const ConfigNode& score : node["subtasks"].items()) mark.subtasks.push_back(score.number());
  return mark;
}

Fd lock_data_folder(const fs::path& folder) {
  std::error_code error;
  if (fs::create_directories(folder, error)) chmod(folder.c_str(), 0700);
  Fd lock(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!lock)
    throw UsageError(fmt::format("--data: cannot use {} as a folder: {}", shown(folder),
                                 error ? error.message() : std::generic_category().message(errno)));
  if (flock(lock.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    throw UsageError(
        fmt::format("another server uses {}; stop it, or give another --data", shown(folder)));
  return lock;
}

std::int64_t number_from(Database& database, const char* query) {
  std::int64_t number = 0;
  database.run(query, {}, [&](const Database::Row& row) { number = row.number(0); });
  return number;
}

void bring_up_to_date(Database& database, const fs::path& file) {
  if (number_from(database, "PRAGMA application_id") != application_id &&
      number_from(database, "SELECT count(*) FROM sqlite_schema") > 0)
    throw UsageError(shown(file) + " is another program's database; give another --data");
  const std::size_t version = number_from(database, "PRAGMA user_version");
  if (version > migrations.size())
    throw LaterFormatError(
        fmt::format("{} has version {}, from a later judge; use that", shown(file), version));
  database.run_script("PRAGMA journal_mode = WAL");
  for (std::size_t i = version; i < migrations.size(); ++i) {
    database.all_or_nothing([&] {
      database.run_script(fmt::format("{} PRAGMA application_id = {}; PRAGMA user_version = {}",
                                      migrations.at(i), application_id, i + 1));
    });
  }
}

}  // namespace

Store::Store(const fs::path& folder)
    : folder_(folder),
      lock_(lock_data_folder(folder)),
      writer_(files_in(folder).front()),
      reader_(files_in(folder).front()) {
  bring_up_to_date(writer_, files_in(folder).front());
}

std::vector<fs::path> Store::files_in(const fs::path& folder) {
  return {folder / "judge.sqlite", folder / "accounts.csv"};
}

Records Store::load() {
  using Row = Database::Row;
  Records records;
  reader_.run("SELECT name, roster_id, code FROM people ORDER BY id", {}, [&](const Row& row) {
    records.people.push_back({row.text(0), row.text(1), row.text(2)});
  });
  reader_.run(
      "SELECT id, person, problem, purpose, language, file_name, arrived, rejudging, "
      "length(content) + length(input) FROM submissions JOIN files ON submission = id ORDER BY id",
      {}, [&](const Row& row) {
        const RoundEntry& entry = records.entries[row.number(0)] = {
            row.number(0),   static_cast<std::size_t>(row.number(1)),
            row.text(2),     static_cast<Purpose>(row.number(3)),
            row.text(4),     row.text(5),
            time_in(row, 6), row.number(7)};
        records.people.at(entry.person).entries.push_back(entry.id);
        records.people.at(entry.person).sent_bytes += row.number(8);
      });
  reader_.run(
      "SELECT submission, rejudging, tests_key, mark, is_machine_fault, lacks_diagnosis "
      "FROM judgements ORDER BY submission, rejudging",
      {}, [&](const Row& row) {
        records.entries.at(row.number(0))
            .add({row.number(1), row.text(2), contest_mark_in(parse_json(row.text(3), "a mark")),
                  row.number(4) != 0, row.number(5) != 0});
      });
  reader_.run("SELECT id, made, subject FROM rejudgings ORDER BY id", {}, [&](const Row& row) {
    records.rejudgings.push_back({row.number(0), time_in(row, 1), row.text(2)});
  });
  reader_.run("SELECT made, text FROM announcements ORDER BY id", {}, [&](const Row& row) {
    records.announcements.push_back({time_in(row, 0), row.text(1)});
  });
  reader_.run(
      "SELECT opened, has_own_times, starts, ends, frozen, revealed, is_hidden FROM settings", {},
      [&](const Row& row) {
        records.settings = {time_in(row, 0),     row.number(1) != 0,  any_time_in(row, 2),
                            any_time_in(row, 3), any_time_in(row, 4), any_time_in(row, 5),
                            row.number(6) != 0};
      });
  return records;
}

SentFiles Store::files_of(std::int64_t entry) {
  SentFiles files;
  reader_.run("SELECT content, input FROM files WHERE submission = ?", {entry},
              [&](const Database::Row& row) {
                files = {row.text(0), row.text(1)};
              });
  return files;
}

JudgedEntry Store::judged(std::int64_t entry, std::int64_t rejudging) {
  std::string text;
  reader_.run("SELECT result FROM judgements WHERE submission = ? AND rejudging = ?",
              {entry, rejudging}, [&](const Database::Row& row) { text = row.text(0); });
  const ConfigNode node = parse_json(text, "a stored result");
  return {result_from_json(node), node["output"].bytes(), node["stderr"].bytes(),
          node["unused_files"].texts()};
}

void Store::put_people(std::size_t first, std::span<const Person> people) {
  writer_.all_or_nothing([&] {
    for (auto id = static_cast<std::int64_t>(first); const Person& person : people)
      writer_.run(
          "INSERT INTO people VALUES (?1, ?2, ?3, ?4) "
          "ON CONFLICT (id) DO UPDATE SET name = ?2, roster_id = ?3, code = ?4",
          {id++, person.name, person.roster_id, person.code});
  });
}

void Store::put_settings(const RoundSettings& settings) {
  writer_.run("REPLACE INTO settings VALUES (1, ?, ?, ?, ?, ?, ?, ?)",
              {stored_time(settings.opened), stored_flag(settings.has_own_times),
               stored_time(settings.start), stored_time(settings.end), stored_time(settings.frozen),
               stored_time(settings.revealed), stored_flag(settings.is_hidden)});
}

void Store::put_judgement(std::int64_t entry, const Judgement& judgement,
                          const JudgedEntry& judged) {
  nlohmann::ordered_json result = result_to_json(judged.result);
  result.update({{"output", judged.output},
                 {"stderr", judged.errors},
                 {"unused_files", judged.unused_files}});
  writer_.run("REPLACE INTO judgements VALUES (?, ?, ?, ?, ?, ?, ?)",
              {entry, judgement.rejudging, judgement.tests_key,
               stored_flag(judgement.is_machine_fault), stored_flag(judgement.lacks_diagnosis),
               stored_contest_mark(judgement.mark), json_text(result)});
}

void Store::add_announcement(const Announcement& announcement) {
  writer_.run("INSERT INTO announcements (made, text) VALUES (?, ?)",
              {stored_time(announcement.made), announcement.text});
}

void Store::add_rejudging(const Rejudging& rejudging, const std::vector<std::int64_t>& entries) {
  writer_.all_or_nothing([&] {
    writer_.run("INSERT INTO rejudgings VALUES (?, ?, ?)",
                {rejudging.id, stored_time(rejudging.made), rejudging.subject});
    for (const std::int64_t entry : entries)
      writer_.run("UPDATE submissions SET rejudging = ? WHERE id = ?", {rejudging.id, entry});
  });
}

std::int64_t Store::add_entry(const RoundEntry& entry, const SentFiles& files) {
  std::int64_t id = 0;
  writer_.all_or_nothing([&] {
    id = writer_.insert(
        "INSERT INTO submissions (person, problem, purpose, language, file_name, arrived) "
        "VALUES (?, ?, ?, ?, ?, ?)",
        {static_cast<std::int64_t>(entry.person), entry.problem,
         static_cast<std::int64_t>(entry.purpose), entry.language, entry.file_name,
         stored_time(entry.arrived)});
    writer_.run("INSERT INTO files VALUES (?, CAST(? AS BLOB), CAST(? AS BLOB))",
                {id, files.content, files.input});
  });
  return id;
}

}  // namespace judge

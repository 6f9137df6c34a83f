#include "judge/serve/database.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sqlite3.h>

namespace judge {

std::int64_t Database::Row::number(int column) const {
  return sqlite3_column_int64(statement, column);
}

std::string Database::Row::text(int column) const {
  const auto* const bytes = static_cast<const char*>(sqlite3_column_blob(statement, column));
  return bytes != nullptr ? std::string(bytes, sqlite3_column_bytes(statement, column)) : "";
}

Database::Database(fs::path file) : file_(std::move(file)), connection_(nullptr, sqlite3_close) {
  // SQLite gives its journal the same mode. To close a file that it has open would drop its locks.
  if (!fs::exists(file_) && !Fd(open(file_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600)))
    throw_errno("create " + shown(file_));
  sqlite3* opened = nullptr;
  const int code = sqlite3_open_v2(file_.c_str(), &opened, SQLITE_OPEN_READWRITE, nullptr);
  connection_.reset(opened);
  check(code);
  sqlite3_busy_timeout(opened, 10'000);
  run_script("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON");
}

void Database::check(int code) const {
  if (code != SQLITE_OK && code != SQLITE_ROW && code != SQLITE_DONE)
    throw DatabaseError(fmt::format("{}: {}", shown(file_), sqlite3_errmsg(connection_.get())));
}

void Database::run_script(const std::string& statements) {
  const std::lock_guard lock(mutex_);
  check(sqlite3_exec(connection_.get(), statements.c_str(), nullptr, nullptr, nullptr));
}

void Database::run(const char* statement, Values values,
                   const std::function<void(const Row&)>& take) {
  const std::lock_guard lock(mutex_);
  sqlite3_stmt* prepared = nullptr;
  check(sqlite3_prepare_v2(connection_.get(), statement, -1, &prepared, nullptr));
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner(prepared, sqlite3_finalize);
  int place = 0;
  for (const auto& value : values) {
    const auto* const text = std::get_if<std::string_view>(&value);
    check(text != nullptr
              ? sqlite3_bind_text64(prepared, ++place, text->empty() ? "" : text->data(),
                                    text->size(), SQLITE_STATIC, SQLITE_UTF8)
              : sqlite3_bind_int64(prepared, ++place, std::get<std::int64_t>(value)));
  }
  int code = SQLITE_OK;
  while ((code = sqlite3_step(prepared)) == SQLITE_ROW) take({prepared});
  check(code);
}

std::int64_t Database::insert(const char* statement, Values values) {
  const std::lock_guard lock(mutex_);
  run(statement, values);
  return sqlite3_last_insert_rowid(connection_.get());
}

void Database::all_or_nothing(const std::function<void()>& changes) {
  const std::lock_guard lock(mutex_);
  run("BEGIN IMMEDIATE");
  try {
    changes();
    run("COMMIT");
  } catch (...) {
    // After some errors SQLite has rolled back by itself, and then this fails.
    sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

}  // namespace judge

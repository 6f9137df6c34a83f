#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <mutex>
#include <variant>

#include "judge/base/error.h"
#include "judge/base/paths.h"

struct sqlite3;
struct sqlite3_stmt;

namespace judge {

// Such as a full disk. What was to be written is not there, and all else is as it was.
struct DatabaseError : ToolError {
  using ToolError::ToolError;
};

// A connection to SQLite. A change is on the disk when its call returns. Any thread may call it.
class Database {
 public:
  using Values = std::initializer_list<std::variant<std::int64_t, std::string_view>>;

  struct Row {
    std::int64_t number(int column) const;
    std::string text(int column) const;

    sqlite3_stmt* statement;
  };

  // A new file is its owner's alone.
  explicit Database(fs::path file);

  void run_script(const std::string& statements);
  void run(const char* statement, Values values = {},
           const std::function<void(const Row&)>& take = {});

  // Returns the new row's id.
  std::int64_t insert(const char* statement, Values values);

  void all_or_nothing(const std::function<void()>& changes);

 private:
  void check(int code) const;

  fs::path file_;
  std::recursive_mutex mutex_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

}  // namespace judge

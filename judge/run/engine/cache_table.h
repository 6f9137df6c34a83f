#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "judge/run/toolchain/cache.h"

namespace judge {

// Many small values that are kept in the cache as one file, which is read once, and written when
// this ends. Any thread may call it.
class CacheTable {
 public:
  CacheTable(Cache& cache, std::string key);
  ~CacheTable();

  bool was_empty() const { return was_empty_; }
  std::optional<std::vector<std::string>> find(const std::string& key);
  void put(const std::string& key, const std::vector<std::string>& fields);

 private:
  struct Row {
    std::string value;
    bool is_used = false;
  };

  Cache& cache_;
  std::string key_;
  bool was_empty_ = true;
  std::mutex mutex_;
  std::unordered_map<std::string, Row> rows_;
  bool has_changed_ = false;
};

}  // namespace judge

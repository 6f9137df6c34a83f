#include "judge/run/engine/cache_table.h"

#include <algorithm>

namespace judge {
namespace {

// Rows that a command did not ask for are dropped when there are more than this.
constexpr std::ptrdiff_t max_unused_rows = 50'000;

void pack(std::string& packed, std::string_view field) {
  packed.append(std::to_string(field.size())).append(":").append(field);
}

std::vector<std::string> unpack(std::string_view packed) {
  std::vector<std::string> fields;
  while (!packed.empty()) {
    const std::size_t start = packed.find(':') + 1;
    fields.emplace_back(packed.substr(start, std::strtoull(packed.data(), nullptr, 10)));
    packed.remove_prefix(start + fields.back().size());
  }
  return fields;
}

}  // namespace

CacheTable::CacheTable(Cache& cache, std::string key) : cache_(cache), key_(std::move(key)) {
  std::vector<std::string> fields = unpack(cache.find_note(key_).value_or(""));
  rows_.reserve(fields.size() / 2);
  for (std::size_t i = 1; i < fields.size(); i += 2)
    rows_[std::move(fields[i - 1])] = {std::move(fields[i])};
  was_empty_ = rows_.empty();
}

CacheTable::~CacheTable() {
  if (!has_changed_) return;
  const auto is_unused = [](const auto& row) { return !row.second.is_used; };
  if (std::count_if(rows_.begin(), rows_.end(), is_unused) > max_unused_rows)
    std::erase_if(rows_, is_unused);
  std::string packed;
  for (const auto& [key, row] : rows_) {
    pack(packed, key);
    pack(packed, row.value);
  }
  cache_.store_note(key_, packed);
}

std::optional<std::vector<std::string>> CacheTable::find(const std::string& key) {
  const std::lock_guard lock(mutex_);
  const auto row = rows_.find(key);
  if (row == rows_.end()) return std::nullopt;
  row->second.is_used = true;
  return unpack(row->second.value);
}

void CacheTable::put(const std::string& key, const std::vector<std::string>& fields) {
  Row row{.value = "", .is_used = true};
  for (const std::string& field : fields) pack(row.value, field);
  const std::lock_guard lock(mutex_);
  rows_[key] = std::move(row);
  has_changed_ = true;
}

}  // namespace judge

#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

namespace judge {

// Makes each key's value once, however many threads ask. Different keys do not wait for each
// other. If `make` throws, the next to ask tries again.
template <typename Value>
class OnceEach {
 public:
  template <typename Make>
  const Value& get(const std::string& key, const Make& make) {
    std::unique_lock slots_lock(mutex_);
    Slot& slot = slots_[key];
    slots_lock.unlock();

    const std::lock_guard slot_lock(slot.mutex);
    if (!slot.value) slot.value.emplace(make());
    return *slot.value;
  }

 private:
  struct Slot {
    std::mutex mutex;
    std::optional<Value> value;
  };

  std::mutex mutex_;
  std::map<std::string, Slot> slots_;
};

}  // namespace judge

#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "judge/run/engine/action.h"
#include "judge/run/engine/cache_table.h"

namespace judge {

enum class Caching {
  off,     // Run it, and keep nothing.
  record,  // Run it, and remember the result. Of a long output only the hash is kept.
  reuse,   // Run it only if no remembered result holds.
};

// Runs actions, and remembers what they did on this machine. Any thread may call it.
class ActionCache {
 public:
  explicit ActionCache(Cache& cache);

  ActionResult run(const Action& action, Caching caching, Worker& worker) {
    return run({&action, 1}, caching, worker, {}, {}).front();
  }

  // As `perform`.
  std::vector<ActionResult> run(std::span<const Action> actions, Caching caching, Worker& worker,
                                const std::stop_token& stop,
                                const std::function<bool(const Outcome&)>& settles);

  // Writes the program's results out, and frees their memory. The destructor does it for all.
  void save(const Program& program);

 private:
  std::shared_ptr<CacheTable> table_of(const Action& action);
  std::vector<std::string> store(std::span<const Action> actions,
                                 std::vector<ActionResult>& results, Caching caching);
  // Fills in `results`, or else says why the remembered ones do not hold.
  std::string_view recall(std::span<const Action> actions, const std::vector<std::string>& row,
                          std::vector<ActionResult>& results) const;

  Cache& cache_;
  std::string machine_;
  std::mutex mutex_;
  // By a program's identity, and then by what it is used for.
  std::map<std::string, std::map<std::string, std::shared_ptr<CacheTable>>> tables_;
};

// Whether a run that ended so under the limits `then` would end the same way under `now`.
bool holds_under(const Outcome& outcome, const ResourceLimits& then, const ResourceLimits& now);

}  // namespace judge

#pragma once

#include <cstddef>
#include <functional>

namespace judge {

// How many cores this process may use.
std::size_t usable_cores();

// Calls `task(item, worker)` for every item below `count`, on up to `workers` threads, starting
// them in order. After a failure no more start, and the lowest item's exception is rethrown, so
// the error does not depend on the number of workers.
void parallel_for(std::size_t count, std::size_t workers,
                  const std::function<void(std::size_t item, std::size_t worker)>& task);

}  // namespace judge

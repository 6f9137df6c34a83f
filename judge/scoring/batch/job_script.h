#pragma once

#include <string>
#include <vector>

#include "judge/scoring/batch/layout.h"

namespace judge {

// The shell script of a Slurm job. It works on the shard whose number is its argument plus its
// array index, with this judge and the toolchains that this process would find.
std::string job_script(const BatchLayout& layout, const std::vector<std::string>& worker_options);

}  // namespace judge

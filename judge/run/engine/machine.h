#pragma once

#include <string>

// The machine that judge runs on.
namespace judge {

// In a Slurm job, the node's name.
std::string host_name();

std::string cpu_model();

// Differs between two machines that share a cache, and after the kernel is replaced.
std::string machine_identity();

// Those that this process may use, and in a Slurm job no more than the job was given: not every
// site binds a job to its cores.
std::size_t allotted_cores();

}  // namespace judge

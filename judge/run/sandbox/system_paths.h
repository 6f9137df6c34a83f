#pragma once

#include <array>
#include <string_view>

namespace judge {

// What every confined program may read and execute. Not all of /usr, because projects are often
// kept in /usr/src, and next to nothing of /etc.
inline constexpr std::array system_paths{
    "/bin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/include",
    "/usr/share",
    "/usr/local/bin",
    "/usr/local/lib",
    "/usr/local/include",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    "/etc/ld.so.cache",
    "/etc/alternatives",
};

// Among a command's readable paths, one such as /proc/self/maps is that file of the program's own
// process, and nothing else in /proc. Runtimes find their stack and their memory use there.
constexpr bool is_of_own_process(std::string_view path) { return path.starts_with("/proc/self/"); }

}  // namespace judge

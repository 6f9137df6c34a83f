#include "judge/base/installation.h"

#include "judge/base/error.h"

namespace judge {
namespace {

fs::path installed_file(const char* below_prefix) {
  fs::path path = own_executable().parent_path().parent_path() / below_prefix;
  if (!fs::exists(path)) {
    throw ToolError(path.string() + " is missing; build or install judge again");
  }
  return path;
}

}  // namespace

fs::path own_executable() { return fs::read_symlink("/proc/self/exe"); }

fs::path helper_executable() { return installed_file("libexec/judge/judge-helper"); }

bool is_in_libexec(const fs::path& path) {
  static const fs::path folder = helper_executable().parent_path();
  return is_within(path, folder);
}

fs::path debug_runtime_library() { return installed_file("libexec/judge/libdebug_runtime.a"); }

fs::path leak_checker_library() { return installed_file("libexec/judge/leak-checker.so"); }

fs::path java_sampler_source() { return installed_file("libexec/judge/Sampler.java"); }

fs::path fork_server_library() { return installed_file("libexec/judge/libfork_server.a"); }

fs::path adapters_folder() { return installed_file("libexec/judge/adapters"); }

fs::path project_template() { return installed_file("share/judge/project.tar.gz"); }

}  // namespace judge

#pragma once

#include "judge/base/files.h"

// The judge's own files. They are found from the running program, so its prefix can be moved.
namespace judge {

fs::path own_executable();
fs::path helper_executable();

// What debug builds are linked with, and what runs a Java program to see where its time goes.
fs::path debug_runtime_library();
fs::path java_sampler_source();

// What looks for leaks in a program that has AddressSanitizer.
fs::path leak_checker_library();

// What a search links into programs, and the adapters that judge adds to validators.
fs::path fork_server_library();
fs::path adapters_folder();

// The files of a new project, packed so that no submission can #include a solution from them.
fs::path project_template();

// Whether it is one of those that lie beside the helper.
bool is_in_libexec(const fs::path& path);

}  // namespace judge

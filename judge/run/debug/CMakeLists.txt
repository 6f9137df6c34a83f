add_subdirectory(runtime)

judge_folder(debug USES task)
add_dependencies(judge_debug debug_runtime)

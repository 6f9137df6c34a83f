judge_folder(cli USES serve LIBRARIES CLI11::CLI11)

# CLI11 is slow to compile and runs once, so it is kept to one file, unoptimized.
set_source_files_properties(command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
  COMPILE_OPTIONS -O0)
set_property(SOURCE command_line.cpp PROPERTY COMPILE_DEFINITIONS JUDGE_VERSION="${PROJECT_VERSION}")

add_executable(judge main.cpp)
target_link_libraries(judge PRIVATE judge_cli)
if(TARGET common_headers)
  target_precompile_headers(judge REUSE_FROM common_headers)
endif()
install(TARGETS judge DESTINATION bin)

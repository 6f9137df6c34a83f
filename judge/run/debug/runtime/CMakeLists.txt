# This is linked into users' programs in C and Rust too, so it must need no C++ library.
add_library(debug_runtime STATIC runtime.cpp)
target_include_directories(debug_runtime PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(debug_runtime PRIVATE -O2 -g0 -fno-exceptions -funwind-tables)
set_target_properties(debug_runtime PROPERTIES UNSANITIZED ON POSITION_INDEPENDENT_CODE ON
  ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/judge)
install(TARGETS debug_runtime DESTINATION libexec/judge)

configure_file(Sampler.java ${PROJECT_BINARY_DIR}/libexec/judge/Sampler.java COPYONLY)
install(FILES Sampler.java DESTINATION libexec/judge)

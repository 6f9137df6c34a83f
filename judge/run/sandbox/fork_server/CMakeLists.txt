# This is linked into users' programs, in C too, so it must need no C++ library.
add_library(fork_server STATIC runtime.cpp)
target_include_directories(fork_server PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(fork_server PRIVATE -O2 -g0 -fno-exceptions)
set_target_properties(fork_server PROPERTIES UNSANITIZED ON POSITION_INDEPENDENT_CODE ON
  ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/judge)
install(TARGETS fork_server DESTINATION libexec/judge)

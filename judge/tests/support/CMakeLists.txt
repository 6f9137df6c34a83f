# What the tests of every folder share.
add_library(judge_testing INTERFACE)
target_link_libraries(judge_testing INTERFACE judge_base GTest::gmock GTest::gtest_main)
target_compile_definitions(judge_testing INTERFACE JUDGE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# A small program that tries, on request, each thing that the sandbox limits or forbids.
add_executable(probe probe.cpp)
target_link_libraries(probe PRIVATE Threads::Threads -static)
set_target_properties(probe PROPERTIES UNSANITIZED ON)

# Runs a command as on a machine that lacks a kernel feature.
add_executable(without without.cpp)
target_include_directories(without PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(without PRIVATE lib::seccomp)
set_target_properties(without PROPERTIES UNSANITIZED ON)

add_library(judge_fixture STATIC project_fixture.cpp)
target_compile_options(judge_fixture PRIVATE -O0)
target_link_libraries(judge_fixture PUBLIC judge_testing judge_sandbox nlohmann_json::nlohmann_json)
add_dependencies(judge_fixture judge without)

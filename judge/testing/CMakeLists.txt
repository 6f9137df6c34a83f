# What the tests of every folder share.
add_library(judge_testing INTERFACE)
target_link_libraries(judge_testing INTERFACE judge_base GTest::gmock GTest::gtest_main)
target_compile_definitions(judge_testing INTERFACE JUDGE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

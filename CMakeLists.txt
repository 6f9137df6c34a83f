cmake_minimum_required(VERSION 3.22)
project(judge VERSION 1.0.0 DESCRIPTION "A local grader for programming problems" LANGUAGES CXX)

option(BUILD_TESTING "Build the tests" ON)
option(JUDGE_WERROR "Treat warnings as errors" OFF)
option(JUDGE_UNITY "Compile each folder as one file: a faster first build, but slower edits" ON)
option(JUDGE_STATIC "Link judge so that it needs nothing of the system but its kernel" OFF)
set(JUDGE_SANITIZE "" CACHE STRING "Sanitizers to build with: address,undefined or thread")

include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)
if(BUILD_TESTING)
  enable_testing()
  include(GoogleTest)
endif()

add_subdirectory(checkers)
add_subdirectory(judge)
if(BUILD_TESTING)
  add_subdirectory(generators)
  add_subdirectory(solutions)
endif()

include(cmake/install.cmake)

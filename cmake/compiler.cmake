set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Parsing library headers is most of the cost of a build.
set(CMAKE_UNITY_BUILD ${JUDGE_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# The judge finds its helper from its own path, so the build tree is laid out like an installation.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# The build type Quick, which the scripts use, is for a short first build. It has -O2 only where a
# run spends its time: the folders marked HOT, the sandbox's helper and the built-in checker.
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, Debug or Quick" FORCE)
elseif(CMAKE_BUILD_TYPE STREQUAL Quick)
  add_compile_options(-Og)
endif()

# GCC otherwise spends a seventh of its time collecting garbage, to save a little memory.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(--param=ggc-min-heapsize=524288)
endif()

add_compile_options(-Wall -Wextra -Wshadow -Wpedantic $<$<BOOL:${JUDGE_WERROR}>:-Werror>)

# At -O3, GCC 12 sees faults in std::string and std::optional that are not there.
if(CMAKE_BUILD_TYPE STREQUAL Release AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()

# A target with the property UNSANITIZED stays small and static.
if(JUDGE_SANITIZE)
  set(sanitized $<NOT:$<BOOL:$<TARGET_PROPERTY:UNSANITIZED>>>)
  add_compile_options("$<${sanitized}:-fsanitize=${JUDGE_SANITIZE};-fno-sanitize-recover=all>")
  add_link_options("$<${sanitized}:-fsanitize=${JUDGE_SANITIZE}>")
endif()

# Every folder parses these, which is a fifth of a first build.
if(CMAKE_BUILD_TYPE STREQUAL Quick AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT JUDGE_SANITIZE)
  file(CONFIGURE OUTPUT common_headers.cpp CONTENT "")
  add_library(common_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/common_headers.cpp)
  target_link_libraries(common_headers PRIVATE lib::fmt)
  target_precompile_headers(common_headers PRIVATE
    <algorithm> <condition_variable> <filesystem> <fmt/format.h> <functional> <future> <map>
    <nlohmann/json.hpp> <set> <span> <sstream> <variant> <vector>)
endif()

# Makes the current folder one library, judge_<name>, and its *_test.cpp files one test program.
# With FOLDERS, it takes those subfolders instead: few large units compile faster than many small.
function(judge_folder name)
  cmake_parse_arguments(folder HOT "" "FOLDERS;USES;LIBRARIES" ${ARGN})
  if(NOT folder_FOLDERS)
    set(folder_FOLDERS ${CMAKE_CURRENT_SOURCE_DIR})
  endif()
  list(TRANSFORM folder_FOLDERS APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  set(tests ${sources})
  list(FILTER tests INCLUDE REGEX "_test\\.cpp$")
  list(FILTER sources EXCLUDE REGEX "(_test|/main)\\.cpp$")
  list(TRANSFORM folder_USES PREPEND judge_)

  if(sources)
    add_library(judge_${name} STATIC ${sources})
    target_include_directories(judge_${name} PUBLIC ${PROJECT_SOURCE_DIR})
    target_link_libraries(judge_${name} PUBLIC ${folder_USES} ${folder_LIBRARIES})
    if(folder_HOT AND CMAKE_BUILD_TYPE STREQUAL Quick)
      target_compile_options(judge_${name} PRIVATE -O2)
    elseif(TARGET common_headers)
      target_precompile_headers(judge_${name} REUSE_FROM common_headers)
    endif()
  endif()

  if(BUILD_TESTING AND tests)
    add_executable(${name}_test ${tests})
    target_compile_options(${name}_test PRIVATE -O0)
    target_link_libraries(${name}_test PRIVATE
      $<TARGET_NAME_IF_EXISTS:judge_${name}> ${folder_USES} ${folder_LIBRARIES} judge_testing)
    gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST
      PROPERTIES TIMEOUT 300 LABELS ${name})
  endif()
endfunction()

# A folder's files in page/ become string constants, so that the program needs none beside it.
function(read_page_files variable)
  list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/page/)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  foreach(path ${ARGN})
    file(READ ${path} content)
    string(APPEND joined "${content}")
  endforeach()
  string(REPLACE "\r\n" "\n" joined "${joined}")
  set(${variable} "${joined}" PARENT_SCOPE)
endfunction()

# Lets the target include each file as a string literal, from NAME.inc.
function(embed_files target)
  foreach(path ${ARGN})
    get_filename_component(name ${path} NAME)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    file(READ ${path} text)
    file(CONFIGURE OUTPUT ${name}.inc CONTENT "R\"text(@text@)text\"\n" @ONLY)
  endforeach()
  target_include_directories(judge_${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

# A folder uses only those before it. verify is built with review, and stream with serve.
foreach(folder base config model run scoring problem formats search review course report serve cli)
  add_subdirectory(${folder})
endforeach()

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/kattis/CMakeLists.txt)
  add_subdirectory(kattis)
endif()
judge_folder(formats USES model LIBRARIES nlohmann_json::nlohmann_json)

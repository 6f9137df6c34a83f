# Installing a Quick build makes a Release build beside it, and installs that in its place. This
# must come before any other rule of installation, which its `return` then skips.
if(CMAKE_BUILD_TYPE STREQUAL Quick)
  install(CODE "
    message(STATUS \"Building an optimized judge to install\")
    execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND [[${CMAKE_COMMAND}]] --log-level=WARNING
      -S [[${PROJECT_SOURCE_DIR}]] -B [[${PROJECT_BINARY_DIR}/release]] -G [[${CMAKE_GENERATOR}]]
      [[-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}]] -DCMAKE_BUILD_TYPE=Release -DBUILD_TESTING=OFF
      -DJUDGE_STATIC=${JUDGE_STATIC})
    cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
    execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND [[${CMAKE_COMMAND}]]
      --build [[${PROJECT_BINARY_DIR}/release]] --target judge --parallel \${cores})
    include([[${PROJECT_BINARY_DIR}/release/cmake_install.cmake]])
    return()")
endif()

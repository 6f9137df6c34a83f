add_subdirectory(support)

# End-to-end tests: they run the built judge on small projects of their own.
judge_folder(tests USES fixture formats serve)

# Debian's has the pip, setuptools and wheel that scripts/test installs.
find_program(JUDGE_TEST_PYTHON python3 HINTS /usr/bin)
add_test(NAME PythonClient
  COMMAND ${JUDGE_TEST_PYTHON} -B -m unittest discover -s python/tests -t python
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(PythonClient PROPERTIES TIMEOUT 300 LABELS python
  ENVIRONMENT "JUDGE=$<TARGET_FILE:judge>;JUDGE_CACHE=${PROJECT_BINARY_DIR}/test-cache")

add_subdirectory(browser)

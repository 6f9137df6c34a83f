judge_folder(scoring USES config task)
add_subdirectory(batch)

if(BUILD_TESTING)
  target_link_libraries(scoring_test PRIVATE rapidcheck)
endif()

judge_folder(scoring FOLDERS . batch USES config task)

if(BUILD_TESTING)
  target_link_libraries(scoring_test PRIVATE rapidcheck)
endif()

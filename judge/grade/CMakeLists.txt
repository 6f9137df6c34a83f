judge_folder(grade USES testset)

if(BUILD_TESTING)
  target_link_libraries(grade_test PRIVATE rapidcheck)
endif()

judge_folder(compose HOT USES base)

# What a testlib validator is built with. It is found beside the judge's helper.
foreach(file testlib_adapter.h ../../../generators/composer.h ../../../generators/numbers.h)
  get_filename_component(name ${file} NAME)
  configure_file(${file} ${PROJECT_BINARY_DIR}/libexec/judge/testlib/${name} COPYONLY)
  install(FILES ${file} DESTINATION libexec/judge/testlib)
endforeach()

judge_folder(compose HOT USES base)

# The adapters, which others' validators are built with. They are found beside the judge's helper.
foreach(file adapter.h testlib_adapter.h kodsport_adapter.h bapctools_adapter.h
             ../../../generators/composer.h ../../../generators/numbers.h)
  get_filename_component(name ${file} NAME)
  configure_file(${file} ${PROJECT_BINARY_DIR}/libexec/judge/adapters/${name} COPYONLY)
  install(FILES ${file} DESTINATION libexec/judge/adapters)
endforeach()

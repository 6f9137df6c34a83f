# The files that `judge init` and `judge new` hand out, as one archive.
file(GLOB_RECURSE template_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  generators/* solutions/* judge/formats/project/starter/*)
file(GLOB data_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  testdata/*/lock.json testdata/*/statement.md testdata/*/sample/* testdata/*/manual/*)
list(APPEND template_files ${data_files} checkers/checker.h config.json)
list(FILTER template_files EXCLUDE REGEX "CMakeLists\\.txt$|_test\\.cpp$|__pycache__")
list(TRANSFORM template_files PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE template_paths)

set(template ${PROJECT_BINARY_DIR}/share/judge/project.tar.gz)
add_custom_command(OUTPUT ${template}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/share/judge
  COMMAND ${CMAKE_COMMAND} -E tar czf ${template} -- ${template_files}
  DEPENDS ${template_paths}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMENT "Packing the project template"
  VERBATIM)
add_custom_target(project_template DEPENDS ${template})
add_dependencies(judge project_template)

install(FILES ${template} DESTINATION share/judge)
install(FILES judge/cli/completion.bash DESTINATION share/bash-completion/completions RENAME judge)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/judge)
install(FILES LICENSE DESTINATION share/doc/judge RENAME copyright)
install(DIRECTORY docs DESTINATION share/doc/judge)

if(JUDGE_STATIC)
  # scripts/package gathers the licences of what these maps name.
  foreach(program judge judge-helper)
    target_link_options(${program} PRIVATE LINKER:-Map=${PROJECT_BINARY_DIR}/${program}.map)
  endforeach()
  install(DIRECTORY ${PROJECT_BINARY_DIR}/licences DESTINATION share/doc/judge OPTIONAL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_FILE_NAME judge-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
else()
  set(CPACK_GENERATOR DEB)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
endif()
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE arm64)  # In a cross build, dpkg would name the builder's.
endif()
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The judge maintainers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DEPENDS g++)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pandoc (>= 2.17)")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "git, python3, pypy3, default-jdk-headless, rustc, slurm-client, fonts-noto-core, fonts-noto-cjk")
include(CPack)

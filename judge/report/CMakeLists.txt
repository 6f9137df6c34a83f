judge_folder(report USES scoring LIBRARIES lib::icu lib::pugixml lib::crypto)

file(GLOB_RECURSE templates RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/page CONFIGURE_DEPENDS page/*.html)
foreach(name ${templates})
  read_page_files(text ${name})
  # Some are filled in thousands of times.
  string(REGEX REPLACE "\n +" "\n" text "${text}")
  string(APPEND page_templates "{\"${name}\", R\"page(${text})page\"},\n")
endforeach()
read_page_files(page_style page.css)
set(shared_scripts common.js dialog.js filter.js)
read_page_files(report_script ${shared_scripts} details.js scoreboard.js grid.js plot.js main.js)
read_page_files(gradebook_script ${shared_scripts} gradebook.js)
read_page_files(site_script site/times.js site/live.js site/forms.js site/editor.js)
configure_file(page/page_files.h.in embedded/page_files.h @ONLY)
target_include_directories(judge_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

judge_folder(views FOLDERS commands gradebook USES report course search review)

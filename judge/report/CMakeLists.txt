judge_folder(report USES scoring LIBRARIES lib::icu lib::pugixml lib::crypto)

read_page_files(page_markup page.html)
read_page_files(page_style page.css)
read_page_files(page_script common.js details.js filter.js scoreboard.js grid.js plot.js main.js)
configure_file(page/page_files.h.in embedded/page_files.h @ONLY)
target_include_directories(judge_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

add_subdirectory(gradebook)
add_subdirectory(commands)

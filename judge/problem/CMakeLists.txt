foreach(folder compose testdata statement)
  add_subdirectory(${folder})
endforeach()

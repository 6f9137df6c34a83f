foreach(folder sandbox toolchain engine task debug)
  add_subdirectory(${folder})
endforeach()

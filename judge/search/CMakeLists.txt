foreach(folder inputs stress mutate harden)
  add_subdirectory(${folder})
endforeach()

add_subdirectory(inputs)

# The search itself, and the three questions that are put to it.
judge_folder(search FOLDERS . stress mutate harden USES testdata inputs debug)

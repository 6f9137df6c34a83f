judge_folder(serve FOLDERS ../stream . USES views LIBRARIES Boost::headers lib::sqlite)

# Beast is slow to compile, so it is kept to one file.
set_source_files_properties(http_server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

judge_folder(base HOT LIBRARIES lib::pcre2 lib::fmt lib::crypto lib::archive Threads::Threads)
target_compile_definitions(judge_base PRIVATE OPENSSL_API_COMPAT=10101)

# Compiled in every build, so that it is checked.
add_library(static_charsets OBJECT static/charsets.cpp)
target_link_libraries(static_charsets PRIVATE lib::icu)
if(JUDGE_STATIC)
  target_link_libraries(judge_base INTERFACE $<TARGET_OBJECTS:static_charsets> lib::icu)
  target_link_options(judge_base INTERFACE -static
    LINKER:--gc-sections,--wrap=nl_langinfo,--wrap=iconv_open,--wrap=iconv,--wrap=iconv_close)
  add_dependencies(judge_base static_charsets)
endif()

judge_folder(base HOT LIBRARIES lib::pcre2 lib::fmt lib::crypto lib::archive Threads::Threads)
target_compile_definitions(judge_base PRIVATE OPENSSL_API_COMPAT=10101)

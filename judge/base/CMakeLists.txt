judge_folder(base HOT LIBRARIES PkgConfig::pcre2 fmt::fmt OpenSSL::Crypto LibArchive::LibArchive Threads::Threads)
target_compile_definitions(judge_base PRIVATE OPENSSL_API_COMPAT=10101)

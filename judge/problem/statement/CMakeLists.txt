judge_folder(statement USES testdata LIBRARIES PkgConfig::md4c LibXml2::LibXml2 OpenSSL::Crypto)

read_page_files(statement_style statement.css)
read_page_files(statement_layout statement.typ)
read_page_files(statement_words words.txt)
configure_file(page/statement_files.h.in embedded/statement_files.h @ONLY)
target_include_directories(judge_statement PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

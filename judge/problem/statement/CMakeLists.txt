judge_folder(statement USES testdata LIBRARIES LibXml2::LibXml2 OpenSSL::Crypto ICU::uc)
embed_files(statement
  page/statement.css page/statement.typ page/words.txt page/macros.tex page/formula_macros.tex)

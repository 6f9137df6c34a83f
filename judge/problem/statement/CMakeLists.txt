judge_folder(statement USES testdata LIBRARIES lib::xml2 lib::crypto lib::icu)
embed_files(statement
  page/statement.css page/statement.typ page/words.txt page/macros.tex page/formula_macros.tex)

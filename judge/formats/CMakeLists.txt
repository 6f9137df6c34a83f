judge_folder(project FOLDERS common unit_tests writing project USES statement LIBRARIES lib::icu)
embed_files(project project/languages.json
  writing/runtime/adapter.c writing/runtime/adapter.py writing/runtime/compare.c)

judge_folder(formats USES project scoring
  FOLDERS kattis domjudge cms hydro library_checker plain polygon tps catalog convert gradescope)
embed_files(formats gradescope/runtime/setup.sh gradescope/runtime/run_autograder)

judge_folder(project FOLDERS common project USES statement)
embed_files(project project/languages.json)

judge_folder(kattis FOLDERS writing kattis USES project LIBRARIES ICU::uc)
embed_files(kattis writing/runtime/adapter.c writing/runtime/adapter.py writing/runtime/compare.c)

judge_folder(formats FOLDERS cms hydro library_checker plain polygon tps catalog convert USES kattis)

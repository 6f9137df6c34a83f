judge_folder(kattis USES model LIBRARIES PkgConfig::yaml)

judge_folder(engine HOT USES toolchain)

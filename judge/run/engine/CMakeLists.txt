judge_folder(engine USES toolchain)

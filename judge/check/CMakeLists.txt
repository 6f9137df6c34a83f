judge_folder(check USES toolchain LIBRARIES judge_compare)

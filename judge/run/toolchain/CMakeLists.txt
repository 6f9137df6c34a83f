judge_folder(toolchain USES model sandbox)

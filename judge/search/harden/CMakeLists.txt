judge_folder(harden USES stress)

judge_folder(mutate USES stress)

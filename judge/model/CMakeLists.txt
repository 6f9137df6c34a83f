judge_folder(model USES base)

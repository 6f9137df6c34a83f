judge_folder(task USES engine)

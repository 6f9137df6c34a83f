judge_folder(task HOT USES engine)

judge_folder(task USES engine LIBRARIES judge_compare)

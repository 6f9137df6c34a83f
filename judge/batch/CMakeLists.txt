judge_folder(batch USES grade)

judge_folder(stress USES grade inputs)

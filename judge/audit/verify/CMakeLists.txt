judge_folder(verify USES grade inputs)

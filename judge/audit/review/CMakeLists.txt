judge_folder(review USES verify catalog)

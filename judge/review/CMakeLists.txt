judge_folder(review USES verify formats)

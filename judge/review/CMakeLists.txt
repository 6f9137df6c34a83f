judge_folder(review FOLDERS ../verify . USES formats inputs debug)

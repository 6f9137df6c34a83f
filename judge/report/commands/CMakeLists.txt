judge_folder(views USES report search review)

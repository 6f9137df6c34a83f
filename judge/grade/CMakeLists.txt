judge_folder(grade USES testset)

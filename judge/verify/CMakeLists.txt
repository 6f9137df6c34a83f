judge_folder(verify USES statement inputs debug)

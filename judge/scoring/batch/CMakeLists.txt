judge_folder(batch USES scoring)

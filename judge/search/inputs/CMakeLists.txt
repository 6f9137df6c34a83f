judge_folder(inputs HOT USES compose model)

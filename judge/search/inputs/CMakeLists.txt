judge_folder(inputs USES compose model)

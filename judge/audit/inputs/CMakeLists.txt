judge_folder(inputs USES model)

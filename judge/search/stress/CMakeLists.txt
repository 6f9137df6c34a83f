judge_folder(stress USES testdata inputs)

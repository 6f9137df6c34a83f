judge_folder(testdata USES compose scoring)

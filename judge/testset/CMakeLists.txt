judge_folder(testset USES check formats)

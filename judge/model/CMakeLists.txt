judge_folder(model USES base LIBRARIES judge_compare)

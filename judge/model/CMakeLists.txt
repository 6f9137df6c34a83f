judge_folder(model HOT USES base LIBRARIES judge_compare)

judge_folder(course USES project scoring LIBRARIES lib::icu ${CSV_LIBRARY})

judge_folder(course USES project batch LIBRARIES lib::icu ${CSV_LIBRARY})

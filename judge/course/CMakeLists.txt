judge_folder(course USES project batch LIBRARIES ICU::uc ${CSV_LIBRARY})

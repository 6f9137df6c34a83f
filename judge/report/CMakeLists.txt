judge_folder(report USES formats LIBRARIES pugixml::pugixml)

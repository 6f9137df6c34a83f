judge_folder(config USES base
  LIBRARIES nlohmann_json::nlohmann_json lib::yaml lib::toml lib::pugixml)

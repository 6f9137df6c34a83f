judge_folder(config USES base
  LIBRARIES nlohmann_json::nlohmann_json PkgConfig::yaml PkgConfig::toml pugixml::pugixml)

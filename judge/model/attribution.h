#pragma once

#include <map>
#include <string>
#include <vector>

namespace judge {

// Who made a problem, and on what terms it may be used.
struct Attribution {
  std::map<std::string, std::vector<std::string>> people;       // By role, such as "authors".
  std::map<std::string, std::vector<std::string>> translators;  // By language.
  std::string source;
  std::string source_url;
  std::string license;
  std::string rights_owner;
  std::string uuid;
};

}  // namespace judge

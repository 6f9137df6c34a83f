#include "judge/formats/project/config_text.h"

#include <fmt/format.h>

#include "judge/base/error.h"
#include "judge/base/text.h"

namespace judge {
namespace {

struct Braces {
  std::size_t open = 0;
  std::size_t close = 0;
};

Braces braces_of_problems(std::string_view config) {
  Braces braces;
  std::string_view last_string;
  int depth = 0;
  for (std::size_t at = 0; at < config.size(); ++at) {
    if (config[at] == '"') {
      const std::size_t start = ++at;
      while (at < config.size() && config[at] != '"') at += config[at] == '\\' ? 2 : 1;
      last_string = config.substr(start, at - start);
    } else if (config[at] == '{') {
      if (++depth == 2 && last_string == "problems") braces.open = at;
    } else if (config[at] == '}' && --depth == 1 && braces.open > 0) {
      braces.close = at;
      return braces;
    }
  }
  throw UsageError(R"(config.json has no "problems" to add to)");
}

std::string with_member(std::string_view config, Braces braces, std::size_t depth,
                        const std::string& key, std::string_view value) {
  const std::string new_line = "\n" + std::string(2 * depth, ' ');
  const std::size_t last = config.find_last_not_of(" \t\r\n", braces.close - 1);
  std::string added = fmt::format("{}{}\"{}\": {}", last == braces.open ? "" : ",", new_line, key,
                                  replace_all(std::string(trimmed(value)), "\n", new_line));
  if (last + 1 == braces.close) added += new_line.substr(0, new_line.size() - 2);
  if (config.find("\r\n") != std::string_view::npos) added = replace_all(added, "\n", "\r\n");
  return std::string(config).insert(last + 1, added);
}

}  // namespace

std::string with_problem(std::string_view config, const std::string& id, std::string_view entry) {
  return with_member(config, braces_of_problems(config), 2, id, entry);
}

std::string with_contest(std::string_view config, std::string_view contest) {
  return with_member(config, {config.find('{'), config.rfind('}')}, 1, "contest", contest);
}

}  // namespace judge

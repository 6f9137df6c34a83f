#include "judge/formats/common/attribution.h"

#include <nlohmann/json.hpp>

#include "judge/base/text.h"

namespace judge {
namespace {

std::vector<std::string> people_in(const ConfigNode& node) {
  std::vector<std::string> people;
  for (const ConfigNode& person : node.as_list()) {
    const std::string& name = (person.is_map() ? person.at("name") : person).text();
    if (trimmed(name).empty()) person.refuse("expected a name");
    people.push_back(person.is_map() && person["email"] ? name + " <" + person["email"].text() + ">"
                                                        : name);
  }
  return people;
}

void read_people(const ConfigNode& node, Attribution& credits) {
  if (node.is_map()) {
    node.expect_keys(
        {"authors", "contributors", "testers", "translators", "packagers", "acknowledgements"});
    for (const ConfigNode& role : node.members()) {
      if (role.key() != "translators") credits.people[role.key()] = people_in(role);
    }
    for (const ConfigNode& language : node["translators"].members())
      credits.translators[language.key()] = people_in(language);
  } else {
    credits.people["authors"] = people_in(node);
  }
  const auto has_nobody = [](const auto& entry) { return entry.second.empty(); };
  std::erase_if(credits.people, has_nobody);
  std::erase_if(credits.translators, has_nobody);
}

// Several sources become one, with the first address.
void read_sources(const ConfigNode& node, Attribution& credits) {
  std::vector<std::string> names;
  for (const ConfigNode& source : node.as_list()) {
    if (source.is_map()) source.expect_keys({"name", "url"});
    names.push_back((source.is_map() ? source.at("name") : source).text());
    if (source.is_map() && credits.source_url.empty()) credits.source_url = source["url"].text();
  }
  credits.source = join(names, "; ");
}

}  // namespace

Attribution read_attribution(const ConfigNode& problem) {
  Attribution credits;
  read_people(problem["credits"] ? problem["credits"] : problem["author"], credits);
  if (problem["source"]) credits.source_url = problem["source_url"].text();
  read_sources(problem["source"], credits);
  credits.rights_owner = problem["rights_owner"].text();
  if (const ConfigNode license = problem["license"]) {
    credits.license = license.one_of(
        {"unknown", "public domain", "cc0", "cc by", "cc by-sa", "educational", "permission"});
    const bool has_owner = !credits.rights_owner.empty() || credits.people.contains("authors") ||
                           !credits.source.empty();
    if (credits.license == "public domain" && !credits.rights_owner.empty())
      license.refuse(R"(what is in the public domain has no "rights_owner")");
    if (credits.license != "public domain" && credits.license != "unknown" && !has_owner)
      license.refuse(R"(this needs a "rights_owner", or else authors in "credits", or a "source")");
  }
  credits.uuid = problem["uuid"].text();
  const std::string digits = replace_all(lower_case(credits.uuid), "-", "");
  if (problem["uuid"] &&
      (digits.size() != 32 || digits.find_first_not_of("0123456789abcdef") != std::string::npos))
    problem["uuid"].refuse("expected 32 hexadecimal digits, as uuidgen prints them");
  return credits;
}

void write_attribution(const Attribution& credits, nlohmann::ordered_json& problem) {
  for (const auto& [role, people] : credits.people) problem["credits"][role] = people;
  if (!credits.translators.empty()) problem["credits"]["translators"] = credits.translators;
  for (const auto& [key, value] : {std::pair("source", credits.source),
                                   {"license", credits.license},
                                   {"rights_owner", credits.rights_owner},
                                   {"uuid", credits.uuid}}) {
    if (!value.empty()) problem[key] = value;
  }
  if (!credits.source_url.empty())
    problem["source"] = {{"name", credits.source}, {"url", credits.source_url}};
}

}  // namespace judge

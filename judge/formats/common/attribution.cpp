#include "judge/formats/common/attribution.h"

#include <functional>
#include <nlohmann/json.hpp>

#include "judge/base/error.h"
#include "judge/base/text.h"

namespace judge {
namespace {

class AttributionReader {
 public:
  explicit AttributionReader(std::vector<std::string>* warnings) : warnings_(warnings) {}

  Attribution read(const ConfigNode& problem) {
    read_people(problem["credits"] ? problem["credits"] : problem["author"]);
    if (problem["source"]) attempt([&] { credits_.source_url = problem["source_url"].text(); });
    read_sources(problem["source"]);
    attempt([&] { credits_.rights_owner = problem["rights_owner"].text(); });
    if (problem["license"]) attempt([&] { read_license(problem["license"]); });
    if (problem["uuid"]) attempt([&] { read_uuid(problem["uuid"]); });
    return credits_;
  }

 private:
  void attempt(const std::function<void()>& step) const {
    try {
      step();
    } catch (const UsageError& error) {
      if (warnings_ == nullptr) throw;
      warnings_->push_back(std::string("left out of the credits: ") + error.what());
    }
  }

  void expect_keys(const ConfigNode& node, const std::vector<std::string>& known) const {
    for (const std::string& complaint : node.unknown_keys(known))
      attempt([&] { throw UsageError(complaint); });
  }

  static std::string person_in(const ConfigNode& node) {
    const std::string name = (node.is_map() ? node.at("name") : node).text();
    if (trimmed(name).empty()) node.refuse("expected a name");
    return node.is_map() && node["email"] ? name + " <" + node["email"].text() + ">" : name;
  }

  void add_people(const ConfigNode& node, const std::string& key,
                  std::map<std::string, std::vector<std::string>>& people) const {
    for (const ConfigNode& person : node.as_list()) {
      attempt([&] {
        std::string name = person_in(person);
        people[key].push_back(std::move(name));
      });
    }
  }

  void read_people(const ConfigNode& node) {
    if (!node.is_map()) return add_people(node, "authors", credits_.people);
    std::vector<std::string> roles =
        words_of("authors contributors testers packagers acknowledgements");
    for (const std::string& role : roles) add_people(node[role], role, credits_.people);
    attempt([&] {
      for (const ConfigNode& language : node["translators"].members())
        add_people(language, language.key(), credits_.translators);
    });
    roles.emplace_back("translators");
    expect_keys(node, roles);
  }

  // Several sources become one, with the first address.
  void read_sources(const ConfigNode& node) {
    std::vector<std::string> names;
    for (const ConfigNode& source : node.as_list()) {
      if (source.is_map()) expect_keys(source, {"name", "url"});
      attempt([&] {
        names.push_back((source.is_map() ? source.at("name") : source).text());
        if (source.is_map() && credits_.source_url.empty())
          credits_.source_url = source["url"].text();
      });
    }
    credits_.source = join(names, "; ");
  }

  void read_license(const ConfigNode& node) {
    const std::string license = node.one_of(
        {"unknown", "public domain", "cc0", "cc by", "cc by-sa", "educational", "permission"});
    const bool has_owner = !credits_.rights_owner.empty() || credits_.people.contains("authors") ||
                           !credits_.source.empty();
    if (license == "public domain" && !credits_.rights_owner.empty())
      node.refuse(R"(what is in the public domain has no "rights_owner")");
    if (license != "public domain" && license != "unknown" && !has_owner)
      node.refuse(R"(this needs a "rights_owner", or else authors in "credits", or a "source")");
    credits_.license = license;
  }

  void read_uuid(const ConfigNode& node) {
    const std::string digits = replace_all(lower_case(node.text()), "-", "");
    if (digits.size() != 32 || digits.find_first_not_of("0123456789abcdef") != std::string::npos)
      node.refuse("expected 32 hexadecimal digits, as uuidgen prints them");
    credits_.uuid = node.text();
  }

  std::vector<std::string>* warnings_;
  Attribution credits_;
};

}  // namespace

Attribution read_attribution(const ConfigNode& problem, std::vector<std::string>* warnings) {
  return AttributionReader(warnings).read(problem);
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

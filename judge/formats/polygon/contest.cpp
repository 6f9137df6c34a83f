#include <cctype>

#include "judge/config/xml.h"
#include "judge/formats/polygon/format.h"

namespace judge {

// It has no times and no rule. A problem's folder is named like the end of its address.
std::optional<DescribedContest> read_polygon_contest(const fs::path& folder) {
  const ConfigNode xml = read_xml(contest_file(folder, "contest.xml"));
  Contest contest;
  for (const ConfigNode& name : xml["names"]["name"].as_list()) {
    if (contest.title.empty() || name["language"].text() == "english")
      contest.title = name["value"].text();
  }
  for (const ConfigNode& problem : xml["problems"]["problem"].as_list()) {
    std::string letter = problem["index"].text();
    for (char& c : letter) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
    const fs::path address = (fs::path(problem.at("url").text()) / "").parent_path();
    add_contest_problem(contest, problem, {letter, address.filename()});
  }
  return DescribedContest{contest};
}

}  // namespace judge

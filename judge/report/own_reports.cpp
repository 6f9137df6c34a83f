#include "judge/report/own_reports.h"

#include "judge/base/text.h"
#include "judge/report/csv.h"

namespace judge {
namespace {

bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// Canvas's own export has such columns too, but also others of scores.
bool is_for_canvas(std::string_view heading) {
  return has(heading, ",Section,") && heading.ends_with(" Current Points\"") &&
         !has(heading, "Current Score") && !has(heading, "Final Score");
}

bool is_own_table(std::string_view heading) {
  return heading.starts_with("problem,rank,submission,language,verdict,score,") ||
         (has(heading, ",total,max_total,") && heading.ends_with(",final,notes")) ||
         is_for_canvas(heading);
}

bool is_own_summary(std::string_view start) {
  const std::vector<std::string_view> lines = lines_of(start);
  if (start.starts_with("## ✅ Review passed") || start.starts_with("## ❌ Review failed") ||
      start.starts_with("### Ignored\n\n- `"))
    return true;
  if (lines.size() < 3) return false;
  return (lines[0] == "### Gradebook" && has(lines[2], "; out of ")) ||
         (lines[0].starts_with("### `") && has(lines[2], " submission") &&
          has(lines[2], " passed"));
}

}  // namespace

bool is_own_report(std::string_view start) {
  if (start.starts_with(byte_order_mark)) start.remove_prefix(byte_order_mark.size());
  if (start.starts_with("<!DOCTYPE html>"))
    return has(start,
               "content=\"default-src 'none'; base-uri 'none'; form-action 'none'; style-src");
  // The name of a zip's first file comes soon after its mark.
  if (start.starts_with("PK\3\4"))
    return has(start.substr(0, 512), "_assignsubmission_file_feedback.html");
  if (start.starts_with('{')) return has(start.substr(0, 100), R"("written_by": "judge")");
  if (start.starts_with("<?xml")) return has(start, "\n<testsuites name=\"judge\" ");
  return is_own_table(start.substr(0, start.find_first_of("\r\n"))) || is_own_summary(start);
}

}  // namespace judge

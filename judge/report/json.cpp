#include "judge/report/json.h"

#include <nlohmann/json.hpp>
#include <ostream>

#include "judge/scoring/result_json.h"

namespace judge {

void write_json(std::ostream& out, const std::vector<Result>& results,
                const nlohmann::ordered_json& extra_fields) {
  out << R"({"format":1,"results":[)";
  for (const Result& result : results) {
    out << (&result == results.data() ? "\n" : ",\n") << json_text(result_to_json(result));
  }
  out << "\n]";
  for (const auto& field : extra_fields.items()) {
    if (field.key() == "format" || field.key() == "results") continue;
    out << ',' << json_text(field.key()) << ':' << json_text(field.value());
  }
  out << "}\n";
}

}  // namespace judge

#include "judge/problem/statement/names.h"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/error.h"
#include "judge/base/text.h"

namespace judge {
namespace {

constexpr std::size_t max_filled_bytes = mebibyte;

bool is_slot(const std::string& name, Names::Context context) {
  return (context == Names::Context::prose || context == Names::Context::latex) &&
         (is_listed(name, "subtasks nextsample remainingsamples") || name.starts_with("sample "));
}

}  // namespace

// TeX and code have double braces of their own, and so has a set of sets.
bool Names::is_name(const std::string& word, Context context) const {
  if (values_.contains(word) || is_slot(word, context)) return true;
  if (!find_match(R"(^[^,\\^]* [a-zA-Z] [^,\\^]*$)", word)) return false;
  if (context == Context::prose) return true;
  if (context == Context::latex && find_match("[ $]", word)) return false;
  return find_match(R"((?i) max | min | \.points | _limit | tolerance)", word) ||
         (context != Context::code && find_match(R"(\..)", word));
}

RewriteRule Names::rule(Context context,
                        const std::function<SourcePlace(std::size_t)>& place_of_line) {
  return {R"(\{\{ [ ]* ([^{}\n]{1,96}?) [ ]* \}\})",
          [=, this](const Match& name) -> std::optional<std::string> {
            if (!is_name(name[1], context)) return std::nullopt;
            return value_of(name[1], context, place_of_line(name.line));
          }};
}

std::string Names::filled(std::string_view text, Context context, const SourcePlace& start) {
  if (text.find("{{") == std::string::npos) return std::string(text);
  return rewritten(text, {rule(context, [&](std::size_t line) { return start.below(line); })});
}

std::string Names::value_of(const std::string& name, Context context, const SourcePlace& place) {
  if (is_slot(name, context))
    return marks_.add({"slot", {}, {{"name", name}, {"line", std::to_string(place.line)}}});
  const auto found = values_.find(name);
  if (found == values_.end()) {
    complain_of(name, place);
    return "{{" + name + "}}";
  }
  const auto& [value, doubt, is_of_group] = found->second;
  if (is_of_group) group_values_.insert(name);
  if (!doubt.empty()) faults_.warn(fmt::format("{{{{{}}}}}: {}", name, doubt), place);
  if (const auto* const text = std::get_if<std::string>(&value)) {
    if ((filled_bytes_ += text->size()) > max_filled_bytes)
      throw UsageError(faults_.placed(
          fmt::format("its constants add more than {} MiB", max_filled_bytes / mebibyte)));
    return rewritten(printable_lines(*text),
                     {{R"((?<!\\)%)", replaced_by(context == Context::latex ? "\\%" : "%")}});
  }
  std::string plain = format_number(std::get<Number>(value));
  const std::string tex = number_as_tex(std::get<Number>(value));
  const bool is_plain = tex == plain && !tex.starts_with('-');
  if (context == Context::code || (context == Context::prose && is_plain)) return plain;
  if (context == Context::latex && is_plain) return "{" + plain + "}";
  Element number = formula(tex);
  number.attributes["typed"] = plain;
  return marks_.add(std::move(number));
}

void Names::complain_of(const std::string& name, const SourcePlace& place) {
  if (faults_.errors.size() > StatementFaults::max_messages) return;
  std::vector<std::string> names{"subtasks", "nextsample", "remainingsamples"};
  bool has_bounds = false;
  const bool wants_group = std::ranges::count(name, '.') > 1 || name.ends_with(".points");
  for (const auto& [known, value] : values_) {
    if (value.is_of_group == wants_group) names.insert(names.end() - 3, known);
    has_bounds |= known.ends_with(".max");
  }
  const bool lacks_validator = !has_bounds && (name.ends_with(".max") || name.ends_with(".min"));
  faults_.fail(
      fmt::format("unknown name {{{{{}}}}}; {}", printable(name),
                  lacks_validator ? "bounds come from a validator that is written with validator.h"
                                  : suggestion(name, names)),
      place);
}

}  // namespace judge

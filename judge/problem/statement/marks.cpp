#include "judge/problem/statement/marks.h"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/error.h"
#include "judge/base/pattern.h"
#include "judge/base/text.h"

namespace judge {
namespace {

// On both sides of a mark's number. It is a noncharacter, which no statement may have.
constexpr std::string_view mark_sign = "\uFDD0";

// A number must stay one thing beside its neighbours, as in 2^{{k.max}} and {{n.max}}^2.
std::string as_operand(const std::string& tex, std::string_view before, std::string_view after) {
  const bool is_base = after.find_first_of("^!") == 0;
  const bool is_product = tex.starts_with('-') || tex.find("\\cdot") != std::string::npos;
  if (find_match(R"(\d\z)", before) ||
      (is_base ? is_product || tex.ends_with('}') : is_product && before.ends_with('/')))
    return "{(" + tex + ")}";
  return !is_base && find_match(R"((?: \A | [=<] | \\leq? ) \z)", before) ? tex : "{" + tex + "}";
}

}  // namespace

std::string Marks::add(Element element) {
  elements_.push_back(std::move(element));
  return fmt::format("{0}{1}{0}", mark_sign, elements_.size() - 1);
}

Elements Marks::restored(std::string_view text) const {
  Elements parts;
  for (bool is_number = false; !text.empty(); is_number = !is_number) {
    std::string part(text.substr(0, text.find(mark_sign)));
    text.remove_prefix(std::min(text.size(), part.size() + mark_sign.size()));
    if (!is_number) {
      if (!part.empty()) parts.push_back(text_node(std::move(part)));
    } else if (const std::size_t number = std::strtoul(part.c_str(), nullptr, 10);
               number < elements_.size() && part == std::to_string(number)) {
      parts.push_back(elements_[number]);
    } else {
      throw UsageError("a statement cannot have the noncharacter U+FDD0; remove it");
    }
  }
  return parts;
}

std::string Marks::as_typed(std::string_view text) const {
  std::string typed;
  for (const Element& part : restored(text)) typed += part.text + part.attribute("typed");
  return typed;
}

std::string Marks::as_tex(std::string_view formula) const {
  const Elements parts = restored(formula);
  std::string tex;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const std::string_view after = i + 1 < parts.size() ? trimmed(parts[i + 1].text) : "";
    tex += parts[i].tag == "math"   ? as_operand(text_of(parts[i]), trimmed(tex), after)
           : parts[i].tag == "code" ? "\\texttt{" + text_of(parts[i]) + "}"
                                    : parts[i].text;
  }
  return tex;
}

}  // namespace judge

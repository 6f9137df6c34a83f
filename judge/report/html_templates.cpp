#include "judge/report/html_templates.h"

#include <openssl/evp.h>
#include <openssl/sha.h>

#include <array>
#include <kainjow/mustache.hpp>
#include <ostream>

#include "embedded/page_files.h"
#include "judge/base/text.h"

namespace judge {
namespace {

namespace mustache = kainjow::mustache;

// What a Content-Security-Policy needs to allow exactly this script or style, and no other.
std::string policy_hash(std::string_view content) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  EVP_Digest(content.data(), content.size(), digest.data(), nullptr, EVP_sha256(), nullptr);
  std::array<unsigned char, std::size_t{2} * SHA256_DIGEST_LENGTH> base64{};
  const int length = EVP_EncodeBlock(base64.data(), digest.data(), SHA256_DIGEST_LENGTH);
  return "sha256-" + std::string(base64.begin(), base64.begin() + length);
}

mustache::data template_data(const PageData& value) {
  if (value.is_object()) {
    mustache::object object;
    for (const auto& item : value.items()) object.emplace(item.key(), template_data(item.value()));
    return object;
  }
  if (value.is_array()) {
    mustache::list list;
    list.reserve(value.size());
    for (const PageData& item : value) list.push_back(template_data(item));
    return list;
  }
  if (value.is_number()) return value.dump();
  if (value.is_string() && !value.get_ref<const std::string&>().empty())
    return value.get_ref<const std::string&>();
  return value == true;
}

// Gives every template to every other, as a partial.
struct TemplateLibrary {
  TemplateLibrary() {
    for (const auto& [name, text] : page_templates) {
      texts.set(std::string(name), std::string(text));
      mustache::mustache& one = parsed.emplace(name, std::string(text)).first->second;
      one.set_custom_escape(escaped_html);
    }
  }

  mustache::data texts;
  std::map<std::string_view, mustache::mustache> parsed;
};

}  // namespace

std::string escaped_html(const std::string& text) {
  return mustache::html_escape(printable_lines(text));
}

std::string filled_template(std::string_view name, const PageData& data) {
  thread_local TemplateLibrary library;
  mustache::mustache& chosen = library.parsed.at(name);
  const mustache::data values = template_data(data);
  mustache::context<std::string> context(&library.texts);
  context.push(&values);
  std::string html = chosen.render(context);
  if (!chosen.is_valid()) throw std::logic_error(std::string(name) + ": " + chosen.error_message());
  return html;
}

std::string_view page_file(std::string_view name) {
  return name == "page.css" ? page_style : name == "site.js" ? site_script : "";
}

void write_page(std::ostream& out, std::string_view name, PageData data, PageScript script,
                const std::function<void()>& write_bulk) {
  const std::string_view code = script == PageScript::report      ? report_script
                                : script == PageScript::gradebook ? gradebook_script
                                                                  : "";
  data["style"] = page_style;
  data["style_hash"] = policy_hash(page_style);
  data["script"] = code;
  data["script_hash"] = code.empty() ? "none" : policy_hash(code);
  constexpr std::string_view slot = "<bulk>";  // No escaped text can hold it.
  data["bulk"] = slot;
  const std::string page = filled_template(name, data);
  const std::size_t place = page.find(slot);
  out << std::string_view(page).substr(0, place);
  if (place == std::string::npos) return;
  write_bulk();
  out << std::string_view(page).substr(place + slot.size());
}

}  // namespace judge

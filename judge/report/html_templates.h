#pragma once

#include <functional>
#include <iosfwd>
#include <nlohmann/json.hpp>
#include <string>

// Fills in the Mustache templates of page/. Strings are raw, and `{{name}}` makes them text.
namespace judge {

// An empty string counts as false, so that a section can ask for it.
using PageData = nlohmann::ordered_json;

// What `{{name}}` makes of a string.
std::string escaped_html(const std::string& text);

// One part of a page, such as "account.html".
std::string filled_template(std::string_view name, const PageData& data);

// "page.css" or "site.js", for a server to send. Any other is empty.
std::string_view page_file(std::string_view name);

enum class PageScript { none, report, gradebook };

// A whole page, with the style sheet. It can load nothing, and run only that script. What may be
// large goes straight to the stream: `write_bulk` is called where the page has `{{{bulk}}}`.
void write_page(std::ostream& out, std::string_view name, PageData data, PageScript script,
                const std::function<void()>& write_bulk = {});

}  // namespace judge

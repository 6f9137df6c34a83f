#include "judge/formats/saved_results.h"

#include <fmt/format.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "judge/base/error.h"
#include "judge/base/interrupt.h"
#include "judge/base/saved_text.h"
#include "judge/base/text.h"
#include "judge/formats/result_json.h"

namespace judge {
namespace {

using nlohmann::ordered_json;

// Takes each result out of the document as soon as the parser has finished it.
class MarkReader {
 public:
  explicit MarkReader(std::vector<Mark>& marks) : marks_(marks) {}

  // Returns whether the document is to keep the value.
  bool operator()(int depth, ordered_json::parse_event_t event, const ordered_json& value) {
    using Event = ordered_json::parse_event_t;
    if (depth > 32) throw UsageError("it is nested more than 32 deep");
    if (depth == 1 && event == Event::key) field_ = value.get<std::string>();
    if (depth == 1 && event == Event::value && field_ == "format" && value != 1) {
      throw UsageError(fmt::format("it has format {}, and this release of judge reads format 1",
                                   head_of(value.dump(), 1, 20)));
    }
    const bool ends_item =
        event == Event::object_end || event == Event::array_end || event == Event::value;
    if (depth != 2 || !ends_item) return true;
    if (field_ == "results") take(value);
    return false;
  }

 private:
  void take(const ordered_json& result) {
    throw_if_interrupted();
    try {
      marks_.push_back(
          mark_of(result_from_json(result, marks_.empty() ? nullptr : marks_.back().labels)));
    } catch (const UsageError& error) {
      throw UsageError(fmt::format("results[{}] is {}", marks_.size(), error.what()));
    }
  }

  std::vector<Mark>& marks_;
  std::string field_;
};

void require_results(const ordered_json& document) {
  if (document.contains("results") && document["results"].is_array()) return;
  if (document.contains("error")) {
    throw UsageError("the command that wrote it failed: " +
                     head_of(document["error"].dump(), 1, 300));
  }
  throw UsageError(R"(it has no list of "results")");
}

}  // namespace

std::vector<Mark> read_marks(const fs::path& file) {
  // This names what is wrong with a file. A pipe, as in <(judge score …), can be read only once.
  if (!fs::is_fifo(file)) open_text(file);
  std::ifstream stream(file, std::ios::binary);
  std::vector<Mark> marks;
  std::string fault;
  try {
    require_results(ordered_json::parse(stream, MarkReader(marks)));
    return marks;
  } catch (const ordered_json::exception& error) {
    const std::string_view text = error.what();
    fault = head_of(text.substr(text.find(' ') + 1), 1, 200);
  } catch (const UsageError& error) {
    fault = error.what();
  }
  throw UsageError(
      fmt::format("{}: {}\nExpected what --json of `run`, `score` or `batch collect` printed.",
                  shown(file), fault));
}

}  // namespace judge

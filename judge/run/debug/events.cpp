#include "judge/run/debug/events.h"

#include <algorithm>
#include <charconv>

#include "judge/base/text.h"
#include "judge/run/debug/runtime/record.h"
#include "judge/run/debug/traces.h"

namespace judge {
namespace {

constexpr std::size_t max_events = 20'000;
constexpr std::size_t max_record_bytes = 20'000;

template <typename Number>
Number leading_number(std::string_view text, int base = 10) {
  Number number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number, base);
  return number;
}

DebugEvent parse_record(std::string_view line) {
  const auto next_field = [&] {
    const std::string_view field = line.substr(0, line.find('\t'));
    line.remove_prefix(std::min(line.size(), field.size() + 1));
    return field;
  };
  using enum DebugEvent::Role;
  const std::string_view role = next_field();
  DebugEvent event{role == record::fatal ? fatal : role == record::fault ? fault : sample};
  event.kind = next_field().substr(0, 60);
  event.stack_bytes = leading_number<std::int64_t>(next_field());
  event.message = next_field();
  // UBSan's start with a capital.
  event.message.replace(0, 1, lower_case(event.message.substr(0, 1)));
  for (const std::string& word : words_of(line)) {
    if (word.starts_with("0x")) {
      event.frames.push_back({"", 0, leading_number<std::uint64_t>(word.substr(2), 16)});
    } else if (std::optional<Frame> frame = frame_at(word)) {
      event.frames.push_back(std::move(*frame));
    }
  }
  return event;
}

// Gives the records, and the text without them. They may come in the middle of a line.
std::pair<std::vector<DebugEvent>, std::string> take_records(std::string_view errors) {
  const std::string_view mark = record::mark;
  std::vector<DebugEvent> events;
  std::string text;
  for (std::size_t at = errors.find(mark); at != std::string::npos; at = errors.find(mark)) {
    text += errors.substr(0, at);
    errors.remove_prefix(at + mark.size());
    const std::string_view line = errors.substr(0, errors.find('\n'));
    errors.remove_prefix(std::min(errors.size(), line.size() + 1));
    if (events.size() == max_events) events.pop_back();
    events.push_back(parse_record(line.substr(0, max_record_bytes)));
  }
  text += errors;
  return {std::move(events), std::move(text)};
}

}  // namespace

std::optional<Frame> frame_at(std::string_view text) {
  for (std::size_t colon = text.find(':'); colon != std::string::npos;
       colon = text.find(':', colon + 1)) {
    if (const int line = leading_number<int>(text.substr(colon + 1)); line > 0)
      return Frame{std::string(text.substr(0, colon)), line};
  }
  return std::nullopt;
}

std::vector<DebugEvent> native_events(std::string_view errors) {
  auto [events, text] = take_records(errors);
  if (!events.empty() && events.back().kind == "abort") explain_abort(text, events.back());
  return std::move(events);
}

std::vector<DebugEvent> traced_events(std::string_view errors) {
  auto [events, text] = take_records(errors);
  std::ranges::move(python_samples(text), std::back_inserter(events));
  if (std::optional<DebugEvent> thrown = uncaught_exception(text))
    events.push_back(std::move(*thrown));
  return std::move(events);
}

}  // namespace judge

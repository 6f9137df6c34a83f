#include "judge/run/sandbox/transcript.h"

#include "judge/base/text.h"

namespace judge {
namespace {

constexpr std::size_t max_transcript_lines = 10;
constexpr std::size_t max_transcript_line_bytes = 120;

}  // namespace

void Transcript::add(char speaker, std::string_view bytes) {
  for (const char byte : bytes) {
    if (!is_in_line_ || lines_.back().front() != speaker) lines_.push_back({speaker, ' '});
    if (lines_.size() > max_transcript_lines) {
      lines_.pop_front();
      has_dropped_lines_ = true;
    }
    is_in_line_ = byte != '\n';
    // One byte more shows that the line was longer.
    if (is_in_line_ && lines_.back().size() <= max_transcript_line_bytes) lines_.back() += byte;
  }
}

std::string Transcript::text() const {
  std::string text = has_dropped_lines_ ? "…\n" : "";
  for (const std::string& line : lines_) text += head_of(line, 1, max_transcript_line_bytes) + '\n';
  if (is_in_line_) text.pop_back();
  return text;
}

}  // namespace judge

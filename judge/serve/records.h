#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/model/standings.h"
#include "judge/serve/http.h"

// What a server keeps in memory of all that it has stored. Sources and results stay on disk.
namespace judge {

struct Person {
  std::string name;
  std::string roster_id{};
  std::string code{};
  std::string label{};                  // On pages: the name, with a number after a namesake's.
  std::vector<std::int64_t> entries{};  // Oldest first.
  std::int64_t sent_bytes = 0;
};

// People are known by their places in the list, and none is ever removed.
inline constexpr std::size_t the_organiser = 0;

// The database has these numbers.
enum class Purpose { score = 0, samples = 1, own_input = 2 };

struct Judgement {
  std::int64_t rejudging = 0;  // That it answers, or 0 for the first.
  std::string tests_key{};     // As in ServedProblem.
  ContestMark mark{};
  bool is_machine_fault = false;  // So it is tried again.
  bool lacks_diagnosis = false;   // Of a failed sample. That is made once somebody looks.
};

// One submission.
struct RoundEntry {
  std::int64_t id = 0;
  std::size_t person = 0;
  std::string problem{};
  Purpose purpose = Purpose::score;
  std::string language{};  // Empty for an archive, and for outputs.
  std::string file_name{};
  Instant arrived{};
  std::int64_t rejudging = 0;           // The last that took it in.
  std::vector<Judgement> judgements{};  // The last is in force.
  bool is_being_judged = false;

  const Judgement* judgement() const { return judgements.empty() ? nullptr : &judgements.back(); }
  bool is_done() const { return judgement() != nullptr && judgement()->rejudging == rejudging; }

  bool needs_verdict() const { return !is_done() || judgement()->is_machine_fault; }

  bool has_judge_error() const {
    return is_done() && judgement()->mark.verdict == Verdict::judge_error &&
           (purpose != Purpose::own_input || judgement()->is_machine_fault);
  }

  // In the place of an earlier answer to the same rejudging.
  void add(Judgement judgement) {
    if (!judgements.empty() && judgements.back().rejudging == judgement.rejudging)
      judgements.pop_back();
    judgements.push_back(std::move(judgement));
  }
};

struct Announcement {
  Instant made;
  std::string text;
};

struct Rejudging {
  std::int64_t id;
  Instant made;
  std::string subject;
};

// What the organiser has set on the server. It goes before the contest's own.
struct RoundSettings {
  Instant opened{};  // When the data was made. Without a start, minutes count from then.
  bool has_own_times = false;
  std::optional<Instant> start{};
  std::optional<Instant> end{};
  std::optional<Instant> frozen{};
  std::optional<Instant> revealed{};  // It ends a freeze that began before.
  bool is_hidden = false;
};

struct Records {
  std::vector<Person> people;
  std::map<std::int64_t, RoundEntry> entries;
  std::vector<Announcement> announcements;
  std::vector<Rejudging> rejudgings;
  RoundSettings settings;
};

// A submission as it was sent.
struct SentFiles {
  std::string content;
  std::string input{};
};

// All that came of judging it.
struct JudgedEntry {
  Result result;
  std::string output{};                     // On the person's own input,
  std::string errors{};                     // as here.
  std::vector<std::string> unused_files{};  // Of an archive, each with its reason.
};

}  // namespace judge

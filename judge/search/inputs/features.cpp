#include "judge/search/inputs/features.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <set>

#include "generators/numbers.h"
#include "generators/values.h"
#include "judge/base/text.h"

namespace judge {
namespace {

constexpr std::size_t max_related_names = 8;

// FNV-1a, which unlike std::hash is the same everywhere.
std::uint32_t mixed(std::uint32_t hash, std::string_view text) {
  for (const char letter : text) hash = (hash ^ (letter & 0xFF)) * 16777619U;
  return hash * 31 + 1;
}

int sign_of(WideInteger number) { return number < 0 ? -1 : number > 0 ? 1 : 0; }

// Far below, just below, equal, just above or far above.
int closeness(WideInteger a, WideInteger b) {
  return static_cast<int>(values::clamp(a - b, -2, 2));
}

// What a validator read under one name. A text stands here with its length.
struct Column {
  std::string name;
  Numbers numbers{};
  std::vector<const InputDraft::Read*> reads{};

  WideInteger sum() const {
    return std::accumulate(numbers.begin(), numbers.end(), WideInteger{0});
  }
};

class FeatureFinder {
 public:
  explicit FeatureFinder(const Keywords& keywords) : keywords_(keywords) {}

  std::vector<InputFeature> find(const InputDraft* draft, std::string_view answer) && {
    std::vector<Column> columns;
    for (const std::string& name : draft != nullptr ? draft->names() : std::vector<std::string>()) {
      if (Column column = column_of(*draft, name); !column.numbers.empty()) {
        look_at_column(*draft, column);
        if (columns.size() < max_related_names) columns.push_back(std::move(column));
      }
    }
    for (std::size_t right = 0; right < columns.size(); ++right) {
      for (std::size_t left = 0; left < right; ++left) relate(columns[left], columns[right]);
    }
    look_at_lone_numbers(columns);
    look_at_answer(answer, columns);
    return std::move(found_);
  }

 private:
  static Column column_of(const InputDraft& draft, const std::string& name) {
    Column column{name};
    for (const std::size_t read : draft.reads_of(name)) {
      column.numbers.push_back(draft.size_of(read));
      column.reads.push_back(&draft.reads[read]);
    }
    return column;
  }

  void speak_of(std::string_view subject, std::string_view part) {
    subject_ = mixed(mixed(2166136261U, subject), part);
  }

  void note(std::string_view fact, WideInteger value,
            InputFeature::Family family = InputFeature::value) {
    found_.emplace_back(family, mixed(subject_, fact) + static_cast<std::uint32_t>(value) * 40503U);
  }

  void note_if(std::string_view fact, bool holds) {
    if (holds) note(fact, 0);
  }

  void look_at_column(const InputDraft& draft, const Column& column) {
    const bool is_lone = column.numbers.size() == 1;
    for (const bool is_last : {false, true}) {
      const std::size_t i = is_last ? column.numbers.size() - 1 : 0;
      const InputDraft::Read& read = *column.reads[i];
      speak_of(column.name, is_lone ? "only" : is_last ? "last" : "first");
      look_at_place(column.numbers[i], read);
      if (is_lone) look_at_number(column.numbers[i], read);
      if (const Field& field = draft.fields[read.field]; field.kind == Field::Kind::text)
        look_at_text(draft.texts[read.number], field.all_letters);
      if (is_lone) return;
    }
    speak_of(column.name, "list");
    look_at_list(column);
  }

  void look_at_place(std::int64_t number, const InputDraft::Read& read) {
    if (read.low == read.high) return;
    note_if("low", number == read.low);
    note_if("high", number == read.high);
    note("sign", sign_of(number));
  }

  void look_at_number(std::int64_t number, const InputDraft::Read& read) {
    if (read.low == read.high) return;
    const WideInteger span = WideInteger{read.high} - read.low + 1;
    note("quarter", 4 * (WideInteger{number} - read.low) / span);
    note("parity", number & 1);
    note_if("nearly high", number == read.high - 1);
    if (WideInteger{number} - read.low < 4) note("above low", number - read.low);
    if (-3 <= number && number <= 3) note("is", number);
    const std::string digits = std::to_string(number).substr(number < 0 ? 1 : 0);
    note("digits", std::ssize(digits));
    note("last digit", digits.back(), InputFeature::detail);
    note("remainder by 3", number % 3, InputFeature::detail);
    note("remainder by 4", number % 4, InputFeature::detail);
    if (digits.size() > 1) {
      note("last digits", closeness(digits.back(), digits[digits.size() - 2]),
           InputFeature::detail);
      note_if("round", digits.back() == '0');
      note_if("inner zero", digits.find('0') < digits.size() - 1);
      for (const char digit : digits) note("digit", digit, InputFeature::detail);
      if (const std::int64_t root = values::square_root(number); root * root == number)
        note("square", 0, InputFeature::detail);
    }
    look_at_constants(number);
  }

  void look_at_constants(WideInteger number) {
    for (const std::int64_t named : keywords_.numbers) {
      if (named < 3) continue;
      const std::string fact = std::to_string(named);
      if (const int gap = closeness(number, named); std::abs(gap) < 2)
        note(fact, gap, InputFeature::detail);
      if (const WideInteger rest = number % named; number >= named && (named <= 12 || rest == 0))
        note(fact, 2 + rest, InputFeature::detail);
    }
  }

  void look_at_list(const Column& column) {
    const Numbers& numbers = column.numbers;
    const auto share = [&](std::string_view fact, auto holds) {
      std::size_t count = 0;
      for (std::size_t i = 0; i < numbers.size(); ++i) count += holds(i) ? 1 : 0;
      note(fact, count == numbers.size() ? 3 : std::min<std::size_t>(count, 2));
      note(fact, count % 2, InputFeature::detail);
    };
    share("low", [&](std::size_t i) { return numbers[i] == column.reads[i]->low; });
    share("high", [&](std::size_t i) { return numbers[i] == column.reads[i]->high; });
    share("zero", [&](std::size_t i) { return numbers[i] == 0; });
    share("negative", [&](std::size_t i) { return numbers[i] < 0; });
    share("as before", [&](std::size_t i) { return i > 0 && numbers[i] == numbers[i - 1]; });
    Numbers sorted = numbers;
    std::ranges::sort(sorted);
    share("greatest", [&](std::size_t i) { return numbers[i] == sorted.back(); });
    share("least", [&](std::size_t i) { return numbers[i] == sorted.front(); });
    note("distinct", std::ranges::adjacent_find(sorted) == sorted.end() ? 1 : 0);
    note("sum", sign_of(column.sum()));
    note("size of sum",
         std::bit_width(static_cast<std::uint64_t>(values::clamp(column.sum(), 0, INT64_MAX))) / 4);
    if (sorted.front() == sorted.back()) return;
    note("order", numbers == sorted ? 1 : std::ranges::is_sorted(numbers, std::greater()) ? 2 : 0);
    for (const bool is_last : {false, true}) {
      const std::int64_t end = is_last ? numbers.back() : numbers.front();
      note(is_last ? "last" : "first", end == sorted.front() ? 1 : end == sorted.back() ? 2 : 0);
    }
  }

  void look_at_text(const std::string& text, const std::string& alphabet) {
    if (text.empty()) return;
    // Its place in a short alphabet, or else its class.
    const auto class_of = [&](char letter) {
      const int code = letter & 0xFF;
      return alphabet.size() <= 4 || std::isalnum(code) == 0 ? code
             : std::isdigit(code) != 0                       ? '0'
                                                             : code | 31;
    };
    const InputFeature::Family family =
        alphabet.size() <= 4 ? InputFeature::value : InputFeature::detail;
    note("first letter", class_of(text.front()), family);
    note("last letter", class_of(text.back()), family);
    const std::set<char> letters(text.begin(), text.end());
    for (const char letter : letters) note("letter", letter, InputFeature::detail);
    note("letters", std::bit_width(letters.size()));
    note_if("first of alphabet", letters.contains(alphabet.front()));
    note_if("last of alphabet", letters.contains(alphabet.back()));
    note_if("palindrome", std::equal(text.begin(), text.end(), text.rbegin()));
    note_if("double letter", std::ranges::adjacent_find(text) != text.end());
    for (const std::string& word : keywords_.words) {
      if (word.find_first_not_of(alphabet) != std::string::npos) continue;
      const std::size_t cut = word.size() - 1;
      const std::array facts{text.starts_with(word),
                             text.ends_with(word),
                             text.find(word, 1) < text.size() - word.size(),
                             text.find(word + word) != std::string::npos,
                             cut > 1 && text.ends_with(word.substr(0, cut)),
                             cut > 1 && text.starts_with(word.substr(1))};
      for (std::size_t i = 0; i < facts.size(); ++i) {
        if (facts[i]) note(word, i);
      }
    }
  }

  void relate(const Column& one, const Column& other) {
    speak_of(one.name, other.name);
    if (one.numbers.size() == other.numbers.size()) {
      std::set<int> relations;
      for (std::size_t i = 0; i < one.numbers.size(); ++i)
        relations.insert(closeness(one.numbers[i], other.numbers[i]));
      for (const int relation : relations) note("beside", relation);
      if (one.numbers.size() > 1) return;
      const WideInteger a = one.numbers.front();
      const WideInteger b = other.numbers.front();
      note_if("divides", a > 1 && b > a && b % a == 0);
      note_if("is divided", b > 1 && a > b && a % b == 0);
      note_if("opposite", a != 0 && a == -b);
      return;
    }
    const bool is_first_lone = one.numbers.size() == 1;
    if (!is_first_lone && other.numbers.size() > 1) return;
    const std::int64_t lone = (is_first_lone ? one : other).numbers.front();
    const Column& list = is_first_lone ? other : one;
    note("least", sign_of(WideInteger{std::ranges::min(list.numbers)} - lone));
    note("greatest", sign_of(WideInteger{std::ranges::max(list.numbers)} - lone));
    note("sum", sign_of(list.sum() - lone), InputFeature::detail);
  }

  // How up to four of them are ranked, which is what a program's special cases often go by.
  void look_at_lone_numbers(const std::vector<Column>& columns) {
    Numbers lone;
    for (const Column& column : columns) {
      if (column.numbers.size() == 1) lone.push_back(column.numbers.front());
    }
    if (lone.size() < 3 || lone.size() > 4) return;
    std::int64_t ranking = 0;
    for (const std::int64_t own : lone)
      ranking = 4 * ranking + std::ranges::count_if(lone, [&](auto other) { return other < own; });
    speak_of("", "lone numbers");
    note("ranking", ranking,
         lone.size() == 3 || ranking == 0 ? InputFeature::value : InputFeature::detail);
  }

  void look_at_answer(std::string_view answer, const std::vector<Column>& columns) {
    speak_of("", "answer");
    for (const std::string& kind : kinds_of_answer(answer, keywords_))
      note(kind, 0, InputFeature::answer);
    note("length", std::bit_width(answer.size()), InputFeature::answer);
    const std::vector<std::string> words = words_of(answer.substr(0, 64));
    for (std::size_t i = 0; i < words.size() && words.size() <= 4; ++i) {
      const auto number = detail::parse_number<std::int64_t>(words[i]);
      if (!number) continue;
      speak_of("", "answer " + std::to_string(i));
      note("is", values::clamp(*number, -2, 4), InputFeature::answer);
      for (const Column& column : columns) {
        const auto [least, greatest] = std::ranges::minmax(column.numbers);
        // Which of a list's notable numbers it is, all in one, since they often coincide.
        int equals = 0;
        for (const std::int64_t one :
             {column.numbers.front(), column.numbers.back(), least, greatest})
          equals = 2 * equals + (one == *number ? 1 : 0);
        if (equals > 0) note(column.name, equals, InputFeature::answer);
        if (const int gap = closeness(*number, greatest); std::abs(gap) == 1)
          note(column.name, gap, InputFeature::answer);
      }
    }
  }

  const Keywords& keywords_;
  std::uint32_t subject_ = 0;
  std::vector<InputFeature> found_;
};

}  // namespace

std::vector<InputFeature> features_of(const InputDraft* draft, std::string_view answer,
                                      const Keywords& keywords) {
  return FeatureFinder(keywords).find(draft, answer);
}

}  // namespace judge

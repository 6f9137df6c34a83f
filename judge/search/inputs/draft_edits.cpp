#include "judge/search/inputs/draft_edits.h"

#include <algorithm>
#include <cmath>

#include "generators/values.h"

namespace judge {
namespace {

class Editor {
 public:
  Editor(InputDraft& draft, const InputSchema& schema, const Keywords& keywords,
         std::span<const Operands> compared, Random& random)
      : draft_(draft), schema_(schema), keywords_(keywords), compared_(compared), random_(random) {}

  bool edit_once() {
    const std::size_t read = some_read();
    const Role* const role = role_of(read);
    if (is_size(role)) return resize(read);
    if (draft_.field_of(read).kind == Field::Kind::text) {
      if (edit_text(read)) return true;
    } else if (random_.chance(0.25)) {
      edit_list(draft_.reads_of(draft_.field_of(read).name));
    } else {
      set(read, new_number(read));
    }
    return role == nullptr || role->steers;
  }

 private:
  const Role* role_of(std::size_t read) const {
    const auto found = std::ranges::find_if(
        schema_, [&](const Role& one) { return one.field.name == draft_.field_of(read).name; });
    return found != schema_.end() ? &*found : nullptr;
  }

  static bool is_size(const Role* role) { return role != nullptr && role->use == Role::Use::size; }

  // A lone number matters as much as a whole list, and a list's ends more than its middle.
  std::size_t some_read() {
    const std::vector<std::size_t> reads = random_.chance(0.5)
                                               ? draft_.reads_of(random_.pick(draft_.fields).name)
                                               : std::vector<std::size_t>();
    if (reads.empty()) return random_.index(draft_.reads.size());
    return random_.pick({reads.front(), reads.back(), random_.pick(reads)});
  }

  void set(std::size_t read, WideInteger number) {
    InputDraft::Read& at = draft_.reads[read];
    if (draft_.field_of(read).kind != Field::Kind::text)
      at.number = values::clamp(number, at.low, at.high);
  }

  WideInteger new_number(std::size_t read) {
    const auto [low, high, number, field, separators] = draft_.reads[read];
    const WideInteger own = number;
    const WideInteger other = draft_.size_of(some_read());
    const WideInteger neighbour = draft_.size_of(read - (read > 0 ? 1 : 0));
    const std::int64_t step = values::any_magnitude(random_, -64, 64);
    const int sign = random_.pick({-1, 1});
    if (!compared_.empty() && random_.chance(0.25)) {
      // Closes the gap, if this number is what the operand was made from.
      const auto [a, b] = random_.pick(compared_);
      return random_.pick<WideInteger>(
          {a, b, own + sign * (WideInteger{a} - b), own + a - b + sign});
    }
    if (!keywords_.numbers.empty() && random_.chance(0.15)) {
      const WideInteger named = random_.pick(keywords_.numbers);
      const WideInteger multiple = named == 0 ? 0 : own / named * named;
      return random_.pick<WideInteger>({named, named, sign * named, neighbour + named, multiple,
                                        named * random_.integer(2, 5)}) +
             random_.pick({0, 0, sign});
    }
    const std::int64_t far = values::any_magnitude(random_, low, high);
    const std::int64_t power = values::power(random_, low, high);
    return random_.pick<WideInteger>({own + sign,
                                      own + sign,
                                      own + step,
                                      own + WideInteger{far / 4} * sign,
                                      other,
                                      other,
                                      other + sign,
                                      -other,
                                      own + sign * other,
                                      neighbour + step,
                                      2 * own,
                                      own / 2,
                                      -own,
                                      low,
                                      high,
                                      0,
                                      far,
                                      power,
                                      other * random_.integer(2, 9),
                                      random_.integer(low, high)});
  }

  void edit_list(const std::vector<std::size_t>& reads) {
    const auto numbers = [&](std::size_t i) { return WideInteger{draft_.reads[reads[i]].number}; };
    std::size_t first = random_.index(reads.size());
    std::size_t last = random_.index(reads.size());
    if (first > last) std::swap(first, last);
    const int kind = random_.pick({0, 1, 2, 2, 3, 3, 4, 5});
    if (kind >= 2 && random_.chance(0.6)) first = 0, last = reads.size() - 1;
    const WideInteger head = numbers(first);
    const WideInteger tail = numbers(last);
    const WideInteger factor = random_.pick({2, 3, 10, 1000, 1'000'000});
    const WideInteger shift = new_number(reads[first]) - head;
    const auto gap = random_.pick<WideInteger>(
        {1, -1, draft_.size_of(some_read()),
         keywords_.numbers.empty() ? 2 : random_.pick(keywords_.numbers)});
    for (std::size_t i = first; i <= last; ++i) {
      const WideInteger swapped = i == first ? tail : i == last ? head : numbers(i);
      const std::array options{swapped,
                               head,
                               head + gap * static_cast<WideInteger>(i - first),
                               numbers(i) * factor,
                               numbers(i) / factor,
                               numbers(i) + shift};
      set(reads[i], options[kind]);
    }
  }

  // A keyword that the alphabet can spell: whole, twice, cut or with a letter changed.
  std::string keyword_in(const std::string& alphabet) {
    std::vector<std::string> fitting;
    std::ranges::copy_if(keywords_.words, std::back_inserter(fitting),
                         [&](const std::string& word) {
                           return word.find_first_not_of(alphabet) == std::string::npos;
                         });
    if (fitting.empty()) return {random_.pick(alphabet)};
    const std::string word = std::max(random_.pick(fitting), random_.pick(fitting),
                                      [](auto& a, auto& b) { return a.size() < b.size(); });
    const std::size_t place = random_.index(word.size());
    std::string changed = word;
    changed[place] = random_.pick(random_.chance(0.5) ? alphabet : random_.pick(fitting));
    return random_.pick({word, word, word, word, word + word, word.substr(0, place + 1),
                         word.substr(place), changed});
  }

  std::string piece_for(const std::string& text, const std::string& alphabet) {
    if (random_.chance(0.35)) return keyword_in(alphabet);
    const std::string other = random_.pick(draft_.texts);
    const std::size_t start = random_.index(other.size() + 1);
    std::string piece = other.substr(start, 1 + random_.index(other.size() + 1));
    if (piece.empty() || piece.find_first_not_of(alphabet) != std::string::npos ||
        random_.chance(0.5))
      piece = random_.pick(text.empty() || random_.chance(0.5) ? alphabet : text);
    return piece;
  }

  std::string pieced(const std::string& piece, const std::string& alphabet, std::int64_t length) {
    const double share = random_.pick({0.0, 0.5, 1.0});
    std::string text;
    while (std::ssize(text) < length) text += random_.chance(share) ? piece : keyword_in(alphabet);
    return text;
  }

  // Returns whether it has also changed the number that gives the text's length.
  bool edit_text(std::size_t read) {
    const std::string& alphabet = draft_.field_of(read).all_letters;
    InputDraft::Read at = draft_.reads[read];
    std::string& text = draft_.texts[at.number];
    const bool is_counted = at.low == at.high && read > 0 &&
                            draft_.field_of(read - 1).kind == Field::Kind::integer &&
                            draft_.reads[read - 1].number == at.low;
    if (is_counted) at = draft_.reads[read - 1];
    const std::string piece = piece_for(text, alphabet);
    const std::size_t anywhere = random_.index(text.size() + 1);
    const auto place = random_.pick<std::size_t>({0, text.size(), anywhere, anywhere});
    const std::size_t fitting = std::min(place, text.size() - std::min(text.size(), piece.size()));
    switch (at.low == at.high ? random_.pick({0, 0, 0, 0, 0, 3, 5}) : random_.index(8)) {
      case 1:
      case 2:
        text.insert(place, piece);
        break;
      case 3:
        text = piece;
        break;
      case 4:
        text.erase(fitting, piece.size());
        break;
      case 5:
        text = pieced(piece, alphabet, std::min(random_.pick<std::int64_t>({8, 30, 300}), at.high));
        break;
      default:
        text.replace(fitting, piece.size(), piece);
    }
    text.resize(values::clamp(std::ssize(text), at.low, at.high), alphabet.front());
    if (is_counted) set(read - 1, std::ssize(text));
    return is_counted;
  }

  // The validator takes each name's values in order, so reads may be added or removed anywhere.
  bool resize(std::size_t size) {
    std::vector<InputDraft::Read>& reads = draft_.reads;
    const bool grows = random_.chance(0.6);
    set(size, WideInteger{reads[size].number} + (grows ? 1 : -1));
    if (size + 1 == reads.size()) return true;
    std::size_t first = size + 1 + random_.index(reads.size() - size - 1);
    std::size_t end = first + 1;
    // An edge or a query goes as a whole, and an element of a list alone.
    const auto joins = [&](std::size_t left) {
      return reads[left].separators == InputDraft::space &&
             reads[left].field != reads[left + 1].field;
    };
    while (first > size + 1 && joins(first - 1)) --first;
    while (end < reads.size() && joins(end - 1)) ++end;
    const auto at = [&](std::size_t read) {
      return reads.begin() + static_cast<std::ptrdiff_t>(read);
    };
    if (!grows) {
      reads.erase(at(first), at(end));
      return true;
    }
    const std::vector<InputDraft::Read> copy(at(first), at(end));
    reads.insert(at(end), copy.begin(), copy.end());
    for (std::size_t read = end; read < 2 * end - first; ++read) {
      // Any number for a size would have the validator compose a huge input.
      if (random_.chance(0.6) && !is_size(role_of(read))) set(read, new_number(read));
    }
    return true;
  }

  InputDraft& draft_;
  const InputSchema& schema_;
  const Keywords& keywords_;
  std::span<const Operands> compared_;
  Random& random_;
};

}  // namespace

bool edit(InputDraft& draft, const InputSchema& schema, const Keywords& keywords,
          std::span<const Operands> compared, Random& random) {
  Editor editor(draft, schema, keywords, compared, random);
  bool needs_composing = false;
  for (int edits = random.pick({1, 1, 1, 2, 2, 3, 5}); edits > 0 && !draft.reads.empty(); --edits)
    needs_composing |= editor.edit_once();
  return needs_composing;
}

std::vector<InputDraft> at_ties(const Observation& before, const Observation& after,
                                Random& random) {
  const auto number = &InputDraft::Read::number;
  const std::vector<InputDraft::Read>& reads = after.draft.reads;
  if (before.draft.reads.size() != reads.size() || before.compared.size() != after.compared.size())
    return {};
  const auto [was, is] = std::ranges::mismatch(before.draft.reads, reads, {}, number, number);
  if (is == reads.end() ||
      !std::equal(is + 1, reads.end(), was + 1,
                  [](const auto& a, const auto& b) { return a.number == b.number; }))
    return {};
  const auto is_text = [read = is - reads.begin()](const Observation& one) {
    return one.draft.field_of(read).kind == Field::Kind::text;
  };
  if (is_text(before) || is_text(after)) return {};
  Numbers roots;
  for (std::size_t i = 0; i < after.compared.size(); ++i) {
    const auto gap_in = [i](const Observation& one) {
      return static_cast<long double>(one.compared[i][0]) - one.compared[i][1];
    };
    if (gap_in(before) == gap_in(after) || gap_in(before) == 0 || gap_in(after) == 0) continue;
    const long double step = static_cast<long double>(is->number) - was->number;
    const long double root = is->number - gap_in(after) * step / (gap_in(after) - gap_in(before));
    if (is->low <= root && root <= is->high) roots.push_back(std::llround(root));
  }
  if (roots.empty()) return {};
  const WideInteger root = random.pick(roots);
  std::vector<InputDraft> drafts(2, after.draft);
  drafts[0].reads[is - reads.begin()].number = values::clamp(root, is->low, is->high);
  drafts[1].reads[is - reads.begin()].number =
      values::clamp(root + random.pick({-1, 1}), is->low, is->high);
  return drafts;
}

}  // namespace judge

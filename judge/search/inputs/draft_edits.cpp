#include "judge/search/inputs/draft_edits.h"

#include <algorithm>

#include "generators/values.h"

namespace judge {
namespace {

class Editor {
 public:
  Editor(InputDraft& draft, const InputSchema& schema, std::span<const Operands> compared,
         Random& random)
      : draft_(draft), schema_(schema), compared_(compared), random_(random) {}

  bool edit_once() {
    const std::size_t read = random_.index(draft_.reads.size());
    const auto role = std::ranges::find(schema_, draft_.field_of(read).name,
                                        [](const Role& one) { return one.field.name; });
    if (role != schema_.end() && role->use == Role::Use::size) return resize(read);
    if (draft_.field_of(read).kind == Field::Kind::text) {
      edit_text(read);
    } else if (random_.chance(0.25)) {
      edit_list(draft_.reads_of(draft_.field_of(read).name));
    } else {
      set(read, new_number(read));
    }
    return role == schema_.end() || role->steers;
  }

 private:
  void set(std::size_t read, WideInteger number) {
    InputDraft::Read& at = draft_.reads[read];
    if (draft_.field_of(read).kind != Field::Kind::text)
      at.number = values::clamp(number, at.low, at.high);
  }

  WideInteger new_number(std::size_t read) {
    const auto [low, high, number, field, separators] = draft_.reads[read];
    const WideInteger own = number;
    const WideInteger other = draft_.size_of(random_.index(draft_.reads.size()));
    const WideInteger neighbour = draft_.size_of(read - (read > 0 ? 1 : 0));
    const std::int64_t step = values::any_magnitude(random_, -64, 64);
    const int sign = random_.pick({-1, 1});
    if (!compared_.empty() && random_.chance(0.25)) {
      // Closes the gap, if this number is what the operand was made from.
      const auto [a, b] = random_.pick(compared_);
      return random_.pick<WideInteger>(
          {a, b, own + sign * (WideInteger{a} - b), own + a - b + sign});
    }
    const std::int64_t far = values::any_magnitude(random_, low, high);
    const std::int64_t power = values::power(random_, low, high);
    return random_.pick<WideInteger>({own + sign, own + sign, own + step,
                                      own + WideInteger{far / 4} * sign, other, other, other + sign,
                                      -other, own + sign * other, neighbour + step, 2 * own,
                                      own / 2, -own, low, high, 0, far, power});
  }

  void edit_list(const std::vector<std::size_t>& reads) {
    const auto numbers = [&](std::size_t i) { return WideInteger{draft_.reads[reads[i]].number}; };
    std::size_t first = random_.index(reads.size());
    std::size_t last = random_.index(reads.size());
    if (first > last) std::swap(first, last);
    const int kind = random_.pick({0, 1, 2, 3, 3, 4, 5});
    if (kind >= 3 && random_.chance(0.6)) first = 0, last = reads.size() - 1;
    const WideInteger head = numbers(first);
    const WideInteger tail = numbers(last);
    const WideInteger factor = random_.pick({2, 3, 10, 1000, 1'000'000});
    const WideInteger shift = new_number(reads[first]) - head;
    for (std::size_t i = first; i <= last; ++i) {
      const WideInteger swapped = i == first ? tail : i == last ? head : numbers(i);
      const std::array options{swapped,
                               head,
                               head + static_cast<WideInteger>(i - first),
                               numbers(i) * factor,
                               numbers(i) / factor,
                               numbers(i) + shift};
      set(reads[i], options[kind]);
    }
  }

  void edit_text(std::size_t read) {
    const std::string& alphabet = draft_.field_of(read).alphabet;
    const InputDraft::Read& at = draft_.reads[read];
    std::string& text = draft_.texts[at.number];
    const std::string other = random_.pick(draft_.texts);
    const std::size_t place = random_.index(text.size() + 1);
    const std::size_t start = random_.index(other.size() + 1);
    std::string piece = other.substr(start, 1 + random_.index(other.size() + 1));
    if (piece.empty() || piece.find_first_not_of(alphabet) != std::string::npos ||
        random_.chance(0.4))
      piece = random_.pick(text.empty() || random_.chance(0.3) ? alphabet : text);
    // Overwrites, inserts or erases.
    const int kind = at.low == at.high ? 0 : random_.pick({0, 0, 1, 2});
    text.replace(place, kind == 1 ? 0 : piece.size(), kind == 2 ? "" : piece);
    text.resize(values::clamp(std::ssize(text), at.low, at.high), alphabet.front());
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
      if (random_.chance(0.6)) set(read, new_number(read));
    }
    return true;
  }

  InputDraft& draft_;
  const InputSchema& schema_;
  std::span<const Operands> compared_;
  Random& random_;
};

}  // namespace

bool edit(InputDraft& draft, const InputSchema& schema, std::span<const Operands> compared,
          Random& random) {
  Editor editor(draft, schema, compared, random);
  bool needs_composing = false;
  for (int edits = random.pick({1, 1, 1, 2, 2, 3, 5}); edits > 0 && !draft.reads.empty(); --edits)
    needs_composing |= editor.edit_once();
  return needs_composing;
}

}  // namespace judge

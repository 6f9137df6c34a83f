#include "judge/problem/compose/composition.h"

#include <algorithm>

#include "generators/cases.h"
#include "judge/problem/compose/shapes.h"

namespace judge {
namespace {

using List = std::vector<std::size_t>;

// No text gets longer, whatever a rule says.
constexpr std::int64_t max_text_length = 50'000'000;

struct Bounds {
  std::int64_t low = INT64_MAX;
  std::int64_t high = INT64_MIN;

  bool operator==(const Bounds&) const = default;
};

// Applies one rule to a draft. A shape that does not suit the name's kind changes nothing.
class Filler {
 public:
  Filler(const Rule& rule, InputDraft& draft, const std::set<std::string>& sizes)
      : rule_(rule),
        draft_(draft),
        sizes_(sizes),
        random_(rule.seed),
        lists_(rule.gives_size() ? draft.lists_of(rule.names.front(), {})
                                 : draft.lists_of(rule.names.front(), sizes)) {
    for (List& list : lists_) keep_whole_items(list);
    std::erase_if(lists_, [](const List& list) { return list.empty(); });
  }

  bool has_filled() const { return has_filled_; }

  void operator()(Shape::OfNumbers make) {
    for (const List& list : lists_) {
      const Bounds all = hull(list);
      if (!rule_.gives_size()) {
        set_list(list, make(random_, std::ssize(list), all.low, all.high), true);
        continue;
      }
      // A size means a number of things, also where a negative one is allowed.
      const std::int64_t least =
          values::clamp(std::min<std::int64_t>(0, rule_.size), all.low, all.high);
      set_list(list, make(random_, std::ssize(list), least, std::min(rule_.size, all.high)), false);
    }
  }

  void operator()(Shape::FromNumbers make) {
    const std::vector<List> sources = draft_.lists_of(rule_.source, sizes_);
    for (std::size_t i = 0; i < lists_.size() && !sources.empty(); ++i) {
      Numbers source;
      for (const std::size_t read : sources[i * sources.size() / lists_.size()])
        source.push_back(draft_.size_of(read));
      // Many lists could otherwise each go through one long source.
      if (sources.size() < lists_.size() && source.size() > 100) source.resize(100);
      set_list(lists_[i], make(random_, source, std::ssize(lists_[i])), false);
    }
  }

  void operator()(Shape::OfPairs make) {
    fill_items([&](const List& list, Bounds all) {
      return networks::Weighted{make(random_, std::ssize(list), all.low, all.high), {}};
    });
  }

  void operator()(Shape::OfTree make) {
    fill_graphs([&](const List& list, std::int64_t n) {
      const std::int64_t m = std::ssize(list);
      Edges tree = make(random_, std::min(n, m + 1));
      // Too few edges still reach the last vertex, which is often the goal.
      if (m + 1 < n) tree.back().second = n;
      return networks::Weighted{networks::fitted(random_, n, m, std::move(tree)), {}};
    });
  }

  void operator()(Shape::OfNetwork make) {
    fill_graphs([&](const List& list, std::int64_t n) {
      return networks::Weighted{make(random_, n, std::ssize(list)), {}};
    });
  }

  void operator()(Shape::OfWeighted make) {
    fill_graphs([&](const List& list, std::int64_t n) {
      const Bounds weights = bounds_of(list.front() + 2);
      return make(random_, n, std::ssize(list), weights.low, weights.high);
    });
  }

  void operator()(Shape::OfWord make) {
    fill_words([&](std::size_t /*read*/, std::int64_t length, const std::string& alphabet) {
      return make(random_, length, alphabet);
    });
  }

  // Its source is the word that was read last before it, or else the first after it.
  void operator()(Shape::FromWord make) {
    List sources = draft_.reads_of(rule_.source);
    std::erase_if(sources, [&](std::size_t read) { return !is_text(read); });
    if (sources.empty()) return;
    fill_words([&](std::size_t read, std::int64_t length, const std::string& alphabet) {
      const std::string& source = draft_.texts[draft_.reads[last_before(sources, read)].number];
      return source.empty() ? random_.string(length, alphabet)
                            : make(random_, source, length, alphabet);
    });
  }

  void operator()(Shape::OfGrid make) {
    const Numbers lengths = word_lengths();
    for (std::size_t first = 0; const List& list : lists_) {
      if (is_text(list.front())) {
        const std::int64_t columns =
            std::min(lengths[first], max_text_length / std::ssize(lengths));
        fill_rows(list, make(random_, std::ssize(list), columns));
      } else {
        fill_cells(list, make);
      }
      first += list.size();
    }
  }

 private:
  bool is_text(std::size_t read) const { return draft_.field_of(read).kind == Field::Kind::text; }

  static std::size_t last_before(const List& reads, std::size_t read) {
    const auto after = std::ranges::lower_bound(reads, read);
    return after == reads.begin() ? *after : *(after - 1);
  }

  // Keeps the reads at which the rule's names follow each other on one line.
  void keep_whole_items(List& list) const {
    const std::size_t width = rule_.names.size();
    if (width == 1) return;
    std::size_t free = 0;
    std::erase_if(list, [&](std::size_t read) {
      if (read < free || read + width > draft_.reads.size()) return true;
      for (std::size_t i = 1; i < width; ++i) {
        if (draft_.reads[read + i - 1].separators != InputDraft::space ||
            draft_.field_of(read + i).name != rule_.names[i])
          return true;
      }
      free = read + width;
      return false;
    });
  }

  Bounds bounds_of(std::size_t read) const {
    const InputDraft::Read& at = draft_.reads[read];
    return {std::clamp(rule_.min.value_or(at.low), at.low, at.high),
            std::clamp(std::max(rule_.max.value_or(at.high), rule_.min.value_or(at.low)), at.low,
                       at.high)};
  }

  Bounds hull(const List& list, std::size_t width = 1) const {
    Bounds all;
    for (const std::size_t first : list) {
      for (std::size_t read = first; read < first + width; ++read) {
        const Bounds own = bounds_of(read);
        all = {std::min(all.low, own.low), std::max(all.high, own.high)};
      }
    }
    return all;
  }

  void set(std::size_t read, std::int64_t number) {
    const Bounds own = bounds_of(read);
    if (is_text(read)) return;
    draft_.reads[read].number = std::clamp(number, own.low, own.high);
    has_filled_ = true;
  }

  void set(std::size_t read, std::string text) {
    if (!is_text(read)) return;
    draft_.texts[draft_.reads[read].number] = std::move(text);
    has_filled_ = rule_.source.empty() || has_source_;
  }

  // `scales` moves each number from the list's bounds into its own, such as those of a parent.
  void set_list(const List& list, Numbers numbers, bool scales) {
    const Bounds all = hull(list);
    if (rule_.order != nullptr)
      std::get<Order::OfNumbers>(rule_.order->arrange)(random_, numbers, all.low, all.high);
    const WideInteger span = WideInteger{all.high} - all.low;
    for (std::size_t i = 0; i < list.size(); ++i) {
      if (const Bounds own = bounds_of(list[i]); scales && own != all && span <= INT64_MAX) {
        numbers[i] = values::between(own.low, own.high, numbers[i] - all.low,
                                     static_cast<std::int64_t>(span));
      }
      set(list[i], numbers[i]);
    }
  }

  template <typename Make>
  void fill_items(const Make& make) {
    for (const List& list : lists_) {
      const Bounds all = hull(list, 2);
      const networks::Weighted made = make(list, all);
      std::vector<Item> items;
      for (std::size_t i = 0; i < list.size(); ++i) {
        items.push_back({made.edges[i].first, made.edges[i].second,
                         made.weights.empty() ? 0 : made.weights[i]});
      }
      if (rule_.order != nullptr)
        std::get<Order::OfPairs>(rule_.order->arrange)(random_, items, all.low, all.high);
      for (std::size_t i = 0; i < list.size(); ++i) {
        for (std::size_t part = 0; part < rule_.names.size(); ++part)
          set(list[i] + part, items[i][part]);
      }
    }
  }

  // The bounds of the edges' ends give the vertices. Of more than the edges can touch, some in the
  // middle are left out.
  template <typename Make>
  void fill_graphs(const Make& make) {
    fill_items([&](const List& list, Bounds all) {
      const std::int64_t n =
          values::clamp(WideInteger{all.high} - all.low + 1, 1, 2 * std::ssize(list) + 2);
      networks::Weighted graph = make(list, n);
      const auto label = [&](std::int64_t v) { return v == n ? all.high : all.low + v - 1; };
      for (Edge& edge : graph.edges) edge = {label(edge.first), label(edge.second)};
      return graph;
    });
  }

  // Of all the name's reads.
  Numbers word_lengths() {
    List reads;
    for (const List& list : lists_) reads.insert(reads.end(), list.begin(), list.end());
    if (reads.empty()) return {};
    const Bounds all = hull(reads);
    const auto share =
        rule_.lengths != nullptr ? std::get<Shape::OfNumbers>(rule_.lengths->make) : cases::even;
    Numbers lengths = share(random_, std::ssize(reads), values::clamp(all.low, 0, max_text_length),
                            std::clamp<std::int64_t>(rule_.size, 0, max_text_length));
    const List given = rule_.shape->family() == "derived" ? List() : draft_.reads_of(rule_.source);
    std::int64_t left = max_text_length;
    for (std::size_t i = 0; i < reads.size(); ++i) {
      if (!given.empty()) lengths[i] = draft_.size_of(last_before(given, reads[i]));
      const Bounds own = bounds_of(reads[i]);
      left -= lengths[i] = values::clamp(std::clamp(lengths[i], own.low, own.high), 0, left);
    }
    return lengths;
  }

  template <typename Make>
  void fill_words(const Make& make) {
    const Numbers lengths = word_lengths();
    // The last letters are the ones that a table of the wrong size misses.
    const bool is_reversed = rule_.shape->name != "words.brackets" && random_.chance(0.25);
    for (std::size_t count = 0; const List& list : lists_) {
      for (const std::size_t read : list) {
        const std::int64_t length = lengths[count++];
        if (!is_text(read)) continue;
        const Field& field = draft_.field_of(read);
        std::string alphabet =
            rule_.letters == Rule::Letters::usual ? field.alphabet : field.all_letters;
        if (is_reversed) std::ranges::reverse(alphabet);
        // Alike for all words, so that they still have letters in common.
        if (rule_.letters == Rule::Letters::shuffled) Random(rule_.seed).shuffle(alphabet);
        set(read, make(read, length, alphabet));
      }
    }
  }

  // Any few letters beside the free cell and the wall are taken for markers, such as a start and a
  // goal. Each comes once.
  void fill_rows(const List& rows, grids::Grid grid) {
    std::string letters = draft_.field_of(rows.front()).alphabet;
    const auto take = [&](std::string_view usual, char otherwise) {
      if (letters.empty()) return otherwise;
      const std::size_t found = letters.find_first_of(usual);
      const char letter = letters[found == std::string::npos ? 0 : found];
      std::erase(letters, letter);
      return letter;
    };
    char free = take(".0", '.');
    char wall = take("#1*X", free);
    if (random_.chance(wall == '#' ? 0.1 : 0.4)) std::swap(free, wall);
    for (std::string& row : grid) {
      for (char& cell : row) cell = cell == '#' ? wall : free;
    }
    const std::int64_t columns = std::ssize(grid.front());
    const std::int64_t cells = std::ssize(grid) * columns;
    if (letters.size() <= 4 && std::ssize(letters) <= cells) {
      Numbers places = random_.distinct(std::ssize(letters), 0, cells - 1);
      if (places.size() == 2 && random_.chance(0.6)) places = {0, cells - 1};
      for (std::size_t i = 0; i < places.size(); ++i)
        grid[places[i] / columns][places[i] % columns] = letters[i];
    }
    for (std::size_t i = 0; i < rows.size(); ++i) set(rows[i], std::move(grid[i]));
  }

  // In a grid of numbers, the walls are at one bound and the free cells at the other.
  void fill_cells(const List& cells, Shape::OfGrid make) {
    std::size_t columns = 1;
    while (columns < cells.size() &&
           draft_.reads[cells[columns - 1]].separators != InputDraft::line_end)
      ++columns;
    const auto rows = static_cast<std::int64_t>((cells.size() + columns - 1) / columns);
    const grids::Grid grid = make(random_, rows, static_cast<std::int64_t>(columns));
    const char high = random_.chance(0.7) ? '#' : '.';
    for (std::size_t i = 0; i < cells.size(); ++i)
      set(cells[i], grid[i / columns][i % columns] == high ? INT64_MAX : INT64_MIN);
  }

  const Rule& rule_;
  InputDraft& draft_;
  const std::set<std::string>& sizes_;
  Random random_;
  std::vector<List> lists_;
  bool has_source_ = !rule_.source.empty() && !draft_.reads_of(rule_.source).empty();
  bool has_filled_ = false;
};

}  // namespace

std::optional<InputDraft> compose_input(const InputPlan& plan, const Compose& compose,
                                        std::vector<std::size_t>* idle) {
  std::set<std::string> sizes;
  for (const Rule& rule : plan.rules) {
    if (rule.gives_size()) sizes.insert(rule.names.front());
  }
  std::shared_ptr<const InputDraft> composed = compose("");
  if (!composed) return std::nullopt;
  InputDraft draft = *composed;
  std::set<std::string> settled;
  std::vector<std::size_t> filled;  // For each rule, how many reads its name had.
  for (const Rule& rule : plan.rules) {
    Filler filler(rule, draft, sizes);
    std::visit(filler, rule.shape->make);
    if (idle != nullptr)
      filled.push_back(filler.has_filled() ? draft.reads_of(rule.names.front()).size() : 0);
    settled.insert(rule.names.begin(), rule.names.end());
    if (!rule.steers) continue;
    composed = compose(draft.wishes(settled));
    if (!composed) return std::nullopt;
    draft = *composed;
  }
  for (std::size_t i = 0; i < filled.size(); ++i) {
    if (filled[i] == 0 || filled[i] < draft.reads_of(plan.rules[i].names.front()).size())
      idle->push_back(i);
  }
  return draft;
}

}  // namespace judge

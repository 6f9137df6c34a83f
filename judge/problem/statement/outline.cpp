#include "judge/problem/statement/outline.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "judge/base/text.h"

namespace judge {
namespace {

template <typename Blocks>
auto find_section(Blocks& blocks, const std::string& section, const StatementWords& words) {
  const auto is_about_it = [&](const Element& block) {
    return block.is_heading() && section_named(text_of(block), words) == section;
  };
  // "Example" goes before "Examples of moves".
  const auto named = std::ranges::find_if(blocks, [&](const Element& block) {
    return is_about_it(block) && words_of(text_of(block)).size() == 1;
  });
  return named != blocks.end() ? named : std::ranges::find_if(blocks, is_about_it);
}

template <typename Iterator>
Iterator end_of_section(Iterator heading, Iterator end) {
  return std::find_if(heading + 1, end, [&](const Element& block) {
    return block.is_heading() && block.tag <= heading->tag;
  });
}

SourcePlace line_of(const Element& slot) { return {std::stoul(slot.attribute("line"))}; }

bool is_subtask_slot(const Element& block) { return block.attribute("name") == "subtasks"; }

}  // namespace

std::optional<Element> take_title(Elements& blocks, bool expects_title) {
  if (blocks.empty() || blocks.front().tag != "h1") return std::nullopt;
  if (!expects_title && std::ranges::count(blocks, "h1", &Element::tag) > 1) return std::nullopt;
  Element title = std::move(blocks.front());
  blocks.erase(blocks.begin());
  return title;
}

void level_headings(Elements& blocks) {
  char highest = '6';
  for (const Element& block : blocks) {
    if (block.is_heading()) highest = std::min(highest, block.tag[1]);
  }
  for (Element& block : blocks) {
    if (block.is_heading())
      block.tag[1] = static_cast<char>('2' + std::min(block.tag[1] - highest, 2));
  }
}

void check_slots(Elements& blocks, StatementFaults& faults) {
  for (Element& block : blocks) {
    visit_all(block.children, [&](const Element& part) {
      if (part.tag == "slot")
        faults.fail("{{" + part.attribute("name") + "}} must be a paragraph of its own",
                    line_of(part));
    });
  }
  if (std::ranges::count_if(blocks, is_subtask_slot) > 1)
    faults.fail("{{subtasks}} can stand only once");
}

void place_samples(Elements& blocks, std::vector<ShownSample> samples, const StatementWords& words,
                   StatementFaults& faults) {
  const bool is_single = samples.size() == 1;
  const auto take_all = [&] {
    Elements tables;
    for (ShownSample& sample : std::exchange(samples, {})) append(tables, std::move(sample.tables));
    return tables;
  };
  Elements placed;
  std::optional<std::size_t> end_of_last;
  for (Element& block : blocks) {
    const std::string name = block.attribute("name");
    if (block.tag != "slot") {
      placed.push_back(std::move(block));
      continue;
    }
    const auto sample =
        name.starts_with("sample ")
            ? std::ranges::find(samples, trimmed(name.substr(7)), &ShownSample::name)
            : samples.begin();
    if (name == "remainingsamples") {
      append(placed, take_all());
    } else if (sample == samples.end()) {
      faults.fail(fmt::format("there is no sample left for {{{{{}}}}}", name), line_of(block));
    } else {
      append(placed, std::move(sample->tables));
      samples.erase(sample);
    }
    end_of_last = placed.size();
  }
  blocks = std::move(placed);
  if (samples.empty()) return;

  Elements rest = take_all();
  auto place = find_section(blocks, "example", words);
  if (end_of_last) {
    // After the last sample's explanation.
    place = std::find_if(blocks.begin() + static_cast<std::ptrdiff_t>(*end_of_last), blocks.end(),
                         std::mem_fn(&Element::is_heading));
  } else if (place != blocks.end()) {
    ++place;
  } else {
    place = find_section(blocks, "notes", words);
    rest.insert(rest.begin(), labelled("h2", words.at(is_single ? "example" : "examples")));
  }
  blocks.insert(place, rest.begin(), rest.end());
}

void drop_repeated_captions(Elements& blocks, const StatementWords& words) {
  for (std::size_t i = 1; i < blocks.size(); ++i) {
    Elements& parts = blocks[i].children;
    if (blocks[i].attribute("class") == "sample" && text_of(parts[0]) == words.at("example") &&
        blocks[i - 1].is_heading() && section_named(text_of(blocks[i - 1]), words) == "example")
      parts.erase(parts.begin());
  }
}

bool has_subtask_slot(const Elements& blocks) {
  return std::ranges::any_of(blocks, is_subtask_slot);
}

bool lists_subtasks(const Elements& blocks, const StatementWords& words) {
  const auto heading = find_section(blocks, "scoring", words);
  return heading != blocks.end() &&
         std::any_of(heading, end_of_section(heading, blocks.end()), [](const Element& block) {
           return block.tag == "table" || block.tag == "ul" || block.tag == "ol";
         });
}

void place_subtasks(Elements& blocks, Element table, const StatementWords& words) {
  if (has_subtask_slot(blocks)) {
    std::ranges::replace_if(blocks, is_subtask_slot, table);
  } else if (const auto heading = find_section(blocks, "scoring", words); heading != blocks.end()) {
    blocks.insert(end_of_section(heading, blocks.end()), std::move(table));
  } else {
    blocks.insert(find_section(blocks, "example", words),
                  {labelled("h2", words.at("scoring")), std::move(table)});
  }
}

}  // namespace judge

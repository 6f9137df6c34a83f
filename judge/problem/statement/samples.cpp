#include "judge/problem/statement/samples.h"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/error.h"
#include "judge/base/saved_text.h"
#include "judge/base/text.h"
#include "judge/problem/statement/own_file.h"

namespace judge {
namespace {

constexpr std::size_t max_shown_samples = 100;
constexpr std::size_t max_sample_lines = 200;
constexpr std::size_t max_sample_bytes = 8 * kibibyte;
constexpr std::size_t half_page_columns = 40;

Element sample_cell(const std::string& text) { return {"td", {{"pre", {labelled("code", text)}}}}; }

Element sample_table(const std::string& title, const std::vector<std::string>& headings,
                     Elements rows) {
  Element head{"tr"};
  for (const std::string& heading : headings) head.children.push_back(labelled("th", heading));
  rows.insert(rows.begin(), std::move(head));
  if (!title.empty()) rows.insert(rows.begin(), labelled("caption", title));
  return {"table", std::move(rows), {{"class", "sample"}}};
}

class SampleWriter {
 public:
  explicit SampleWriter(Reading& reading)
      : task_(reading.problem.task), words_(reading.words), faults_(reading.faults) {}

  Elements tables_of(const SampleFiles& sample, const std::string& title) {
    if (!sample.interaction.empty()) return conversation(sample, title);
    const bool has_both = sample.typed || (!sample.input.empty() && !sample.output.empty());
    if (!has_both && (sample.test == nullptr || !task_.has_one_output())) {
      faults_.warn(fmt::format(
          "the sample {0} is not shown; write what is read and written into {0}.interaction",
          sample.name));
      return {};
    }
    const auto [input, output] =
        sample.typed ? *sample.typed
                     : std::array{start_of(sample.input.empty() ? sample.test->input.open()
                                                                : open_text(sample.input)),
                                  start_of(sample.output.empty() ? sample.test->answer.open()
                                                                 : open_text(sample.output))};
    return side_by_side(title, shown_text(input, sample.name), shown_text(output, sample.name));
  }

 private:
  static std::string start_of(const Fd& file) { return read_at(file, 0, 2 * max_sample_bytes); }

  std::string shown_text(std::string text, const std::string& name) {
    text = replace_all(std::move(text), "\r\n", "\n");
    if (text.starts_with("\uFEFF")) text.erase(0, 3);
    while (text.ends_with('\n')) text.pop_back();
    const std::string start = head_of(text, max_sample_lines, max_sample_bytes);
    if (start != text)
      faults_.warn(
          fmt::format("the sample {} is cut short: a statement shows {} lines and {} KiB of one",
                      name, max_sample_lines, max_sample_bytes / kibibyte));
    return printable_lines(start);
  }

  Elements side_by_side(const std::string& title, const std::string& input,
                        const std::string& output) const {
    const std::string both = input + "\n" + output;
    if (std::ranges::all_of(lines_of(both),
                            [](std::string_view line) { return line.size() <= half_page_columns; }))
      return {sample_table(title, {words_.at("input"), words_.at("output")},
                           {{"tr", {sample_cell(input), sample_cell(output)}}})};
    return {sample_table(title, {words_.at("input")}, {{"tr", {sample_cell(input)}}}),
            sample_table("", {words_.at("output")}, {{"tr", {sample_cell(output)}}})};
  }

  Elements conversation(const SampleFiles& sample, const std::string& title) {
    const Dialogue runs = parse_dialogue(
        shown_text(start_of(open_text(sample.interaction)), sample.name), sample.interaction);
    Elements tables;
    for (std::size_t i = 0; i < runs.size(); ++i) {
      const std::string caption =
          runs.size() == 1 ? title : fmt::format("{} · {} {}", title, words_.at("run"), i + 1);
      if (task_.interactor() == nullptr && runs[i].size() == 1) {
        append(tables,
               side_by_side(caption, join(runs[i][0].read, "\n"), join(runs[i][0].written, "\n")));
        continue;
      }
      // Each turn has a row, so that their order shows.
      Elements rows;
      for (const auto& [read, written] : runs[i]) {
        if (!read.empty()) rows.push_back({"tr", {sample_cell(join(read, "\n")), {"td"}}});
        if (!written.empty()) rows.push_back({"tr", {{"td"}, sample_cell(join(written, "\n"))}});
      }
      tables.push_back(
          sample_table(caption, {words_.at("read"), words_.at("write")}, std::move(rows)));
    }
    return tables;
  }

  const Task<ProgramPath>& task_;
  const StatementWords& words_;
  StatementFaults& faults_;
};

}  // namespace

std::vector<SampleFiles> find_sample_files(const Problem& problem, const Suite& suite) {
  std::vector<SampleFiles> samples;
  for (const TestCase& test : suite.tests) {
    if (test.label.is_sample) samples.push_back({fs::path(test.label.name).filename(), &test});
  }
  if (problem.statement.sample_folder.empty()) return samples;
  const std::array<std::pair<std::string_view, fs::path SampleFiles::*>, 4> endings{
      {{".interaction", &SampleFiles::interaction},
       {".in.statement", &SampleFiles::input},
       {".ans.statement", &SampleFiles::output},
       {".out", &SampleFiles::output}}};
  // The folder's order decides where a sample that is no test stands.
  std::size_t place = 0;
  for (const fs::path& file : list_files_below(problem.statement.sample_folder)) {
    for (const auto& [ending, member] : endings) {
      const std::string whole = file.filename();
      // In a project, NAME.out is the answer itself.
      if (!lower_case(whole).ends_with(ending) || (problem.origin.workspace && ending == ".out"))
        continue;
      const std::string name = whole.substr(0, whole.size() - ending.size());
      auto sample = std::ranges::find(samples, name, &SampleFiles::name);
      if (sample == samples.end())
        sample = samples.insert(samples.begin() + static_cast<std::ptrdiff_t>(place), {name});
      (*sample).*member = own_file(problem, file);
    }
    const auto passed = std::ranges::find(samples, file.stem().native(), &SampleFiles::name);
    if (passed != samples.end()) place = passed - samples.begin() + 1;
  }
  return samples;
}

Dialogue parse_dialogue(std::string_view text, const fs::path& file) {
  Dialogue runs(1);
  std::size_t number = 0;
  for (const std::string_view line : lines_of(text)) {
    ++number;
    std::vector<Exchange>& run = runs.back();
    if (trimmed(line) == "---") {
      runs.emplace_back();
    } else if (line.starts_with('<') || line.starts_with('>')) {
      if (run.empty() || (line[0] == '<' && !run.back().written.empty())) run.emplace_back();
      (line[0] == '<' ? run.back().read : run.back().written).emplace_back(line.substr(1));
    } else if (!trimmed(line).empty() && !line.ends_with("…")) {
      throw UsageError(fmt::format(
          "line {} of {} must start with < for what a solution reads or > for what it writes, or "
          "be --- between runs",
          number, shown(file)));
    }
  }
  return runs;
}

std::vector<ShownSample> shown_samples(std::vector<SampleFiles> files, Reading& reading) {
  if (files.size() > max_shown_samples) {
    reading.faults.warn(fmt::format("only the first {} samples are shown", max_shown_samples));
    files.resize(max_shown_samples);
  }
  std::vector<ShownSample> samples;
  for (const SampleFiles& sample : files) {
    const std::string number = files.size() == 1 ? "" : fmt::format(" {}", samples.size() + 1);
    Elements tables = SampleWriter(reading).tables_of(sample, reading.words.at("example") + number);
    if (!tables.empty()) samples.push_back({sample.name, std::move(tables)});
  }
  return samples;
}

}  // namespace judge

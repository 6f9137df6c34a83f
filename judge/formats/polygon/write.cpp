#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <pugixml.hpp>
#include <sstream>

#include "judge/base/text.h"
#include "judge/formats/polygon/write.h"
#include "judge/formats/writing/adapters.h"
#include "judge/formats/writing/solutions.h"
#include "judge/formats/writing/statements.h"
#include "judge/formats/writing/subtasks.h"

// A full package, as Polygon builds them: problem.xml, with every test and answer stored.
namespace judge {
namespace {

using Attributes = std::vector<std::pair<const char*, std::string>>;

// Polygon always runs a checker. This one passes on the verdict that an adapted interactor logged.
constexpr const char* relaying_checker = R"(#include <stdio.h>
int main(int argc, char** argv) {
  char line[2048];
  FILE* const log = argc > 2 ? fopen(argv[2], "r") : NULL;
  if (log == NULL || fgets(line, sizeof line, log) == NULL) return 3;
  fputs(line, stderr);
  return line[0] == 'p' ? 7 : 0;
}
)";

constexpr const char* accepting_checker = R"(#include <stdio.h>
int main(void) {
  fputs("ok the interactor has accepted it\n", stderr);
  return 0;
}
)";

pugi::xml_node add_element(pugi::xml_node parent, const char* name,
                           const Attributes& attributes = {}) {
  pugi::xml_node element = parent.append_child(name);
  for (const auto& [key, value] : attributes)
    element.append_attribute(key).set_value(printable(value).c_str());
  return element;
}

// Polygon's name for the language; empty if it has none.
std::string polygon_type(const std::string& language) {
  static const std::map<std::string, std::string> types{{"c", "c.gcc"},
                                                        {"cpp", "cpp.gcc13-64-winlibs-g++20"},
                                                        {"python", "python.3"},
                                                        {"pypy", "python.pypy3"},
                                                        {"python2", "python.2"},
                                                        {"java", "java21"},
                                                        {"kotlin", "kotlin"},
                                                        {"rust", "rust"},
                                                        {"go", "go"},
                                                        {"pascal", "pas.fpc"},
                                                        {"csharp", "csharp.mono"},
                                                        {"haskell", "haskell.ghc"}};
  return types.contains(language) ? types.at(language) : "";
}

// name.tex, legend.tex, and those that it has of input, output, interaction, scoring and notes.tex.
void write_sections(PackageDraft& draft, const Statement& statement, const fs::path& folder) {
  draft.write(folder / "name.tex", latex_of({{"h1", statement.formatted_title}}, {}, draft.engine));
  std::map<std::string, Elements> sections{{"legend", {}}};
  std::string current = "legend";
  for (Element& block : write_pictures(draft, statement, folder)) {
    std::string section = block.tag == "h2" ? section_named(text_of(block), statement.words) : "";
    if (section == "example" || block.attribute("class") == "footnote") section = "notes";
    if (!section.empty()) current = section;
    // Polygon prints its own heading for each.
    const bool is_first_heading =
        block.is_heading() && !section.empty() && !sections.contains(current);
    Elements& blocks = sections[current];
    if (!is_first_heading) blocks.push_back(std::move(block));
  }
  for (const auto& [name, blocks] : sections)
    draft.write(folder / (name + ".tex"),
                latex_of(blocks, {.has_headings = false, .wraps_columns = false}, draft.engine));
}

class PolygonWriter {
 public:
  explicit PolygonWriter(PackageDraft& draft)
      : draft_(draft),
        task_(draft.suite.task),
        problem_(
            add_element(xml_, "problem", {{"revision", "1"}, {"short-name", draft.short_name()}})) {
    for (const char* const part : {"names", "statements", "judging", "files", "assets"})
      add_element(problem_, part);
    for (const char* const part : {"resources", "attachments", "executables"})
      add_element(problem_.child("files"), part);
  }

  void write() {
    write_judges();
    write_validators();
    write_solutions();
    write_tests();
    write_statements();
    draft_.write_attachments("files/attachments");
    draft_.write_interactions("files/attachments");
    for (const fs::path& file : list_folder(draft_.root / "files/attachments"))
      add_element(files("attachments"), "file", {{"path", file.lexically_relative(draft_.root)}});
    std::ostringstream text;
    text << "<?xml version=\"1.0\" encoding=\"utf-8\" standalone=\"no\"?>\n"
         << draft_.credits_in_comments("<!-- ", " -->");
    xml_.save(text, "    ", pugi::format_indent | pugi::format_no_declaration);
    draft_.write("problem.xml", text.str());
  }

 private:
  pugi::xml_node files(const char* part) const { return problem_.child("files").child(part); }
  pugi::xml_node assets() const { return problem_.child("assets"); }

  void add_program(pugi::xml_node asset, const std::string& name, const ProgramFile& file) {
    const Attributes source{{"path", "files/" + name + file.extension},
                            {"type", polygon_type(file.language)}};
    if (source[1].second.empty()) draft_.refuse("Polygon has no language " + file.language);
    draft_.write(source[0].second, file.text);
    add_element(asset, "source", source);
    add_element(add_element(files("executables"), "executable"), "source", source);
  }

  // A testlib program stays as it is, unless it counts its points in another way than the package.
  bool is_native(const Tool& tool) const {
    return tool.protocol == Protocol::testlib && draft_.common_arguments().empty() &&
           !tool.credit.takes_percent &&
           !(draft_.guards_against_credit() && &tool == draft_.suite.task.last_judge()) &&
           (!may_give_credit(draft_, tool) ||
            (draft_.credit == Credit::points ? !tool.credit.full_points
                                             : tool.credit.full_points == 100));
  }

  ProgramFile program_for(const Tool& tool, const char* role, bool is_unchanged) {
    for (const auto& [name, text] : tool.source.files) {
      if (fs::path(name).filename() != "testlib.h" || fs::exists(draft_.root / "files/testlib.h"))
        continue;
      draft_.write("files/testlib.h", text);
      add_element(files("resources"), "file", {{"path", "files/testlib.h"}, {"type", "h.g++"}});
    }
    if (is_unchanged) return as_one_file(draft_, tool.source, true);
    const bool is_validator = role == std::string_view("validator");
    return adapted(
        draft_, tool,
        {.role = role,
         .called_as = Protocol::testlib,
         .arguments = is_validator ? std::vector<std::string>() : draft_.common_arguments(),
         .leaves_testlib_out = true});
  }

  void write_judges() {
    const pugi::xml_node checker = add_element(assets(), "checker", {{"type", "testlib"}});
    const Tool* const interactor = task_.interactor();
    if (interactor == nullptr || task_.checker) {
      const Tool& tool = checker_or_comparer(draft_);
      add_program(checker, "check", program_for(tool, "checker", is_native(tool)));
    }
    if (interactor == nullptr) return;
    // Only a checker's points count there.
    const bool is_unchanged =
        is_native(*interactor) && (task_.checker || !may_give_credit(draft_, *interactor));
    if (!is_unchanged && task_.checker)
      draft_.refuse(
          "beside a checker, Polygon's interactor takes no arguments and gives no points");
    add_program(add_element(assets(), "interactor"), "interactor",
                program_for(*interactor, "interactor", is_unchanged));
    if (!task_.checker)
      add_program(checker, "check",
                  {"c", ".c", is_unchanged ? accepting_checker : relaying_checker});
  }

  void write_validators() {
    const pugi::xml_node validators = add_element(assets(), "validators");
    std::set<std::string> names;
    for (const Tool& tool : draft_.validators) {
      try {
        const ProgramFile file = program_for(tool, "validator", tool.protocol == Protocol::testlib);
        add_program(add_element(validators, "validator"), unique_name("validator", names), file);
      } catch (const UsageError&) {
        draft_.leave_out(tool.source.name, "only one file in C, C++ or Python 3 can be adapted");
      }
    }
  }

  void add_stub_files(const FileTexts& stubs, const std::string& language) {
    const std::string type = polygon_type(language);
    for (const auto& [name, text] : stubs) {
      if (fs::exists(draft_.root / "files" / name))
        draft_.refuse("two files would be files/" + name);
      draft_.write("files/" + name, text);
      const pugi::xml_node file = add_element(
          files("resources"), "file",
          {{"path", "files/" + name},
           {"type", type.empty() ? "h.g++" : type},
           {"for-types",
            type.empty() ? "c.*;cpp.*" : type.substr(0, type.find_first_of(".2")) + ".*"}});
      add_element(add_element(file, "stages"), "stage", {{"name", "compile"}});
      add_element(add_element(file, "assets"), "asset", {{"name", "solution"}});
    }
  }

  std::string tag_of(const ExportedSolution& solution) const {
    if (solution.is_reference) return "main";
    static const std::set<std::string> tags{"accepted", "wrong_answer", "time_limit_exceeded",
                                            "memory_limit_exceeded", "rejected"};
    if (tags.contains(solution.folder)) return replace_all(solution.folder, "_", "-");
    const Result* const result = draft_.jury_results.of(*solution.solution);
    if (result == nullptr) return "do-not-run";
    return has_full_marks(*result) ? "accepted" : "rejected";
  }

  void write_solutions() {
    const Stubs stubs = stubs_for(draft_, {.solution = "solution", .main = {}});
    for (const auto& [language, stub] : stubs.by_language) add_stub_files(stub, language);
    add_stub_files(stubs.shared, "");
    const pugi::xml_node solutions = add_element(assets(), "solutions");
    std::set<std::string> taken;
    for (const ExportedSolution& solution : solutions_for(draft_, &stubs)) {
      const std::string type = polygon_type(solution.source.language);
      if (type.empty()) {
        draft_.leave_out(solution.solution->name, "Polygon does not have its language");
      } else if (const auto name = write_as_one_file(draft_, solution, "solutions", taken)) {
        add_element(add_element(solutions, "solution", {{"tag", tag_of(solution)}}), "source",
                    {{"path", "solutions/" + *name}, {"type", type}});
      }
    }
    if (!solutions.find_child_by_attribute("tag", "main"))
      draft_.warn("the package has no main solution, which Polygon demands");
  }

  void add_test(std::size_t test, Attributes attributes) {
    const std::string input = fmt::format("tests/{:02}", ++test_count_);
    draft_.write_test(test, input, input + ".a");
    attributes.emplace_back("method", "manual");
    // Systems would show an interactor's input.
    if (written_.insert(test).second && draft_.suite.tests[test].label.is_sample &&
        task_.has_one_output())
      attributes.emplace_back("sample", "true");
    add_element(tests_, "test", attributes);
  }

  // A test is in one group. A group that is all or nothing depends on the earlier ones whose tests
  // it has, and any other gets copies of them.
  void add_group(const Group& subtask, const std::vector<Group>& earlier, pugi::xml_node groups) {
    std::vector<std::size_t> tests = subtask.tests;
    std::vector<std::string> needs = subtask.needs;
    for (const Group& other : earlier) {
      std::vector<std::size_t> rest;
      std::ranges::set_difference(tests, other.tests, std::back_inserter(rest));
      if (draft_.credit != Credit::none || adds_tests_up(subtask) || !other.needs.empty() ||
          !std::ranges::includes(subtask.tests, other.tests) || rest.empty() || rest == tests)
        continue;
      tests = rest;
      needs.push_back(other.name);
    }
    std::vector<double> points(tests.size());
    points.front() = subtask.points;
    if (adds_tests_up(subtask)) points = points_of_tests(subtask);
    for (std::size_t i = 0; i < tests.size(); ++i)
      add_test(tests[i], {{"group", subtask.name}, {"points", fmt::format("{}", points[i])}});
    Attributes attributes{
        {"feedback-policy", adds_tests_up(subtask) ? "complete" : "icpc"},
        {"name", subtask.name},
        {"points-policy", adds_tests_up(subtask) ? "each-test" : "complete-group"}};
    if (!adds_tests_up(subtask))
      attributes.emplace_back("points", fmt::format("{}", subtask.points));
    const pugi::xml_node group = add_element(groups, "group", attributes);
    if (needs.empty()) return;
    const pugi::xml_node dependencies = add_element(group, "dependencies");
    for (const std::string& need : needs)
      add_element(dependencies, "dependency", {{"group", need}});
  }

  void add_groups(pugi::xml_node groups) {
    std::vector<Group> subtasks = draft_.subtasks;
    // The samples are the first tests, unless the checker would give them points there.
    const std::vector<std::size_t> samples = draft_.samples();
    if (!samples.empty() && subtasks.front().tests != samples && draft_.credit != Credit::points) {
      std::set<std::string> names;
      for (const Group& subtask : subtasks) names.insert(subtask.name);
      subtasks.insert(subtasks.begin(), {.name = unique_name("sample", names), .tests = samples});
    }
    std::vector<Group> earlier;  // The latest first, since it tends to hold the others.
    for (const Group& subtask : subtasks) {
      add_group(subtask, earlier, groups);
      earlier.insert(earlier.begin(), subtask);
    }
  }

  void write_tests() {
    pugi::xml_node judging = problem_.child("judging");
    const Standard names = task_.standard() ? *task_.standard() : Standard{};
    judging.append_attribute("input-file") = names.input_file.c_str();
    judging.append_attribute("output-file") = names.output_file.c_str();
    if (draft_.credit == Credit::share)
      judging.append_attribute("treat-points-from-checker-as-percent") = true;
    const pugi::xml_node testset = add_element(judging, "testset", {{"name", "tests"}});
    const Limits& limits = draft_.suite.limits;
    add_element(testset, "time-limit").text() = std::llround(limits.time_s * 1000);
    add_element(testset, "memory-limit").text() = limits.memory_mib * mebibyte;
    const pugi::xml_node count = add_element(testset, "test-count");
    add_element(testset, "input-path-pattern").text() = "tests/%02d";
    add_element(testset, "answer-path-pattern").text() = "tests/%02d.a";
    tests_ = add_element(testset, "tests");
    if (!is_pass_fail(draft_)) add_groups(add_element(testset, "groups"));
    for (std::size_t i = 0; i < draft_.suite.tests.size(); ++i) {
      if (is_pass_fail(draft_)) add_test(i, {});
      if (!written_.contains(i))
        draft_.leave_out(draft_.suite.tests[i].label.name, "it counts in no group");
    }
    count.text() = test_count_;
  }

  void add_statement(const std::string& language, const std::string& path, const std::string& type,
                     const std::string& content) {
    draft_.write(path, content);
    Attributes attributes{{"language", language}, {"path", path}, {"type", type}};
    if (type == "text/html") attributes.emplace_back("charset", "UTF-8");
    add_element(problem_.child("statements"), "statement", attributes);
  }

  void write_statements() {
    std::set<std::string> languages;
    for (const ExportedStatement& statement :
         statements_of(draft_, [](const Translation& /*any*/) { return false; })) {
      const std::string language = language_name(statement.translation.language);
      if (!languages.insert(language).second) {
        draft_.leave_out(shown(statement.translation.file),
                         "Polygon has one statement in " + language);
        continue;
      }
      add_element(problem_.child("names"), "name",
                  {{"language", language}, {"value", statement.title}});
      if (const std::optional<std::string> pdf = as_pdf(draft_, statement))
        add_statement(language, "statements/.pdf/" + language + "/problem.pdf", "application/pdf",
                      *pdf);
      if (!statement.text) continue;
      add_statement(language, "statements/.html/" + language + "/problem.html", "text/html",
                    html_page(*statement.text));
      write_sections(draft_, *statement.text, fs::path("statement-sections") / language);
    }
    if (languages.empty())
      add_element(problem_.child("names"), "name",
                  {{"language", "english"}, {"value", draft_.problem.title}});
  }

  PackageDraft& draft_;
  const Task<Tool>& task_;
  pugi::xml_document xml_;
  pugi::xml_node problem_;
  pugi::xml_node tests_;
  std::size_t test_count_ = 0;
  std::set<std::size_t> written_;
};

void write_polygon(PackageDraft& draft) {
  if (std::ranges::count(draft.subtasks, Aggregate::average, &Group::aggregate) > 0)
    turn_points_into_shares(draft);
  PolygonWriter(draft).write();
}

}  // namespace

Target polygon_target() {
  using enum Feature;
  return {.name = "polygon",
          .features = {stubs, checker_after_interactor, named_files, pass_fail, worthless_groups},
          .write = write_polygon,
          .packing = Packing::files_in_zip,
          .own_macro = "ONLINE_JUDGE"};
}

}  // namespace judge

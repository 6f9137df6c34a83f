#include "judge/run/debug/findings.h"
#include "judge/run/debug/runtime/record.h"
#include "judge/tests/support/support.h"

namespace judge {
namespace {

Source source_of_lines(const std::string& name) {
  return {.name = "mine/" + name,
          .language = "",
          .files = {{name, "one\n  two\nthree\nfour\n}\n"}, {"stub.cpp", "secret\n"}},
          .units = {name, "stub.cpp"},
          .included = {"stub.cpp"}};
}

const OwnCode own_code(source_of_lines("a.cpp"), {"submission.cpp", "stub.cpp"});

std::string record_of(const std::string& role, const std::string& kind, const std::string& frames,
                      const std::string& stack_bytes = "0") {
  return record::mark + role + "\t" + kind + "\t" + stack_bytes + "\t\t" + frames + "\n";
}

std::string sample_at(int line, const std::string& stack_bytes = "0") {
  return record_of("sample", "", "submission.cpp:" + std::to_string(line), stack_bytes);
}

Diagnosis explained(Verdict verdict, const std::string& errors) {
  return explain(verdict, {}, {native_events(errors)}, own_code).value_or(Diagnosis{"none", {}});
}

TEST(OwnCode, KnowsOnlyTheAuthorsLines) {
  const SourceNote note = own_code.note_at({"/scratch/./submission.cpp", 2}).value_or(SourceNote{});
  EXPECT_EQ(note.file, "mine/a.cpp");
  EXPECT_EQ(note.code, "two");
  EXPECT_FALSE(own_code.note_at({"/scratch/./stub.cpp", 1}));
  EXPECT_FALSE(own_code.note_at({"/usr/include/submission.cpp", 1}));
  EXPECT_FALSE(own_code.note_at({"./submission.cpp", 6}));
}

TEST(OwnCode, KeepsSeriousWarningsOnly) {
  const std::vector<SourceNote> warnings = serious_warnings(
      "./submission.cpp:1:2: warning: unused variable 'x' [-Wunused-variable]\n"
      "./submission.cpp:2:2: warning: suggest parentheses around '+' inside '>>' [-Wparentheses]\n"
      "./stub.cpp:1:2: warning: 'key' is used uninitialized [-Wuninitialized]\n"
      "./submission.cpp:3:2: warning: 'x' is used uninitialized [-Wuninitialized]\n",
      own_code);
  ASSERT_EQ(warnings.size(), 1);
  EXPECT_EQ(warnings[0].line, 3);
  EXPECT_EQ(warnings[0].message, "'x' is used uninitialized");
  EXPECT_EQ(with_warnings({}, warnings).value_or(Diagnosis{}).kind, "compiler-warning");
}

TEST(Findings, ACrashComesBeforeUndefinedBehaviourElsewhere) {
  const std::string overflow = record_of("fault", "signed-integer-overflow", "submission.cpp:1");
  const auto crash_at = [](const std::string& frames) {
    return record_of("fatal", "segmentation-fault", frames);
  };
  const Diagnosis apart =
      explained(Verdict::runtime_error, overflow + crash_at("stub.cpp:1 submission.cpp:3"));
  EXPECT_EQ(apart.kind, "segmentation-fault");
  EXPECT_EQ(apart.fault.line, 3);
  ASSERT_EQ(apart.warnings.size(), 1);
  EXPECT_EQ(apart.warnings[0].line, 1);
  EXPECT_EQ(explained(Verdict::runtime_error, overflow + crash_at("submission.cpp:1")).kind,
            "signed-integer-overflow");
}

TEST(Findings, SamplesExplainALimitAndNothingElse) {
  const std::string samples = sample_at(1) + sample_at(2) + sample_at(2) + sample_at(2);
  EXPECT_EQ(explained(Verdict::time_limit, samples).fault.message,
            "this line took 75% of the time");
  EXPECT_EQ(explained(Verdict::wrong_answer, samples).kind, "none");
  EXPECT_EQ(explained(Verdict::memory_limit, samples).kind, "out-of-memory");
  const std::string deep = sample_at(4, "200000000");
  EXPECT_EQ(explained(Verdict::memory_limit, samples + deep).kind, "stack-overflow");
  EXPECT_EQ(explained(Verdict::time_limit, samples + deep).kind, "timeout");
}

TEST(Findings, AStraySampleExplainsNoTimeout) {
  const std::string overflow = record_of("fault", "signed-integer-overflow", "submission.cpp:3");
  EXPECT_EQ(explained(Verdict::time_limit, sample_at(1)).kind, "none");
  EXPECT_EQ(explained(Verdict::time_limit, sample_at(1) + overflow).fault.line, 3);
}

TEST(Findings, TheTimeAtAClosingBraceIsTheCallers) {
  const std::string leaving = record_of("sample", "", "submission.cpp:5 submission.cpp:4");
  EXPECT_EQ(explained(Verdict::time_limit, sample_at(1) + leaving + leaving + leaving).fault.line,
            4);
}

TEST(Findings, TheSanitizersFillIsNoOverflow) {
  const std::string errors =
      record::mark +
      std::string(
          "fault\tsigned-integer-overflow\t0\tSigned integer overflow: -1094795584 + -1094795585\t"
          "submission.cpp:3\n");
  const Diagnosis found = explained(Verdict::wrong_answer, errors);
  EXPECT_EQ(found.kind, "uninitialized-memory");
  EXPECT_EQ(found.fault.line, 3);
}

TEST(Findings, LargerFramesAreNoFaultOfAProgramThatHadRoom) {
  DebugRun run{native_events(record_of("fatal", "stack-overflow", "submission.cpp:1"))};
  excuse_exhaustion(run);
  EXPECT_FALSE(find_fault(run, own_code));
  EXPECT_FALSE(run.has_finished());
}

TEST(Traces, ANativeProgramsOwnPrintsAreNoTrace) {
  EXPECT_THAT(native_events("visiting\n  at node:3\n"), IsEmpty());
}

TEST(Traces, AnAbortIsNamedByItsLastWords) {
  const auto named = [](const std::string& text) {
    const DebugEvent event = native_events(text + record_of("fatal", "abort", "")).back();
    return event.kind + ": " + event.message;
  };
  EXPECT_EQ(named("a: a.c:3: main: Asser" + sample_at(1) + "tion `n > 0' failed.\n"),
            "assertion-failure: assert(n > 0) failed");
  EXPECT_EQ(named("stl_stack.h:234: top(): Assertion '!this->empty()' failed.\n"),
            "empty-container: the container is empty");
  EXPECT_EQ(named("terminate called after throwing an instance of 'int'\n"),
            "uncaught-exception: int");
  EXPECT_EQ(named("\nError: attempt to copy from a singular \niterator.\n\nObjects involved:\n"),
            "invalid-iterator: attempt to copy from a singular iterator");
  EXPECT_EQ(named("thread 'main' panicked at 'attempt to add with overflow', a.rs:1:2\n"),
            "integer-overflow: attempt to add with overflow");
  EXPECT_EQ(named("thread 'main' panicked at a.rs:1:2:\nno way\nnote: run with\n"),
            "panic: no way");
}

TEST(Traces, GiveTheInnermostFrameFirst) {
  const DebugEvent python = traced_events(
                                "Traceback (most recent call last):\n"
                                "  File \"a.py\", line 9, in <module>\n    f()\n"
                                "  File \"a.py\", line 2, in f\n    d[0]\nKeyError: 0\n")
                                .at(0);
  EXPECT_EQ(python.message, "KeyError: 0");
  EXPECT_EQ(python.frames.at(0).line, 2);
  const DebugEvent java = traced_events(
                              "Exception in thread \"main\" java.lang.Error\n"
                              "\tat Main.main(Main.java:9)\n"
                              "Caused by: java.lang.ArithmeticException: / by zero\n"
                              "\tat Main.f(Main.java:2)\n\t... 1 more\n")
                              .at(0);
  EXPECT_EQ(java.kind, "integer-divide-by-zero");
  EXPECT_EQ(java.message, "java.lang.ArithmeticException: / by zero");
  EXPECT_EQ(java.frames.at(0).line, 2);
}

TEST(Traces, ReportsThatAreCutShortNameNoWrongLine) {
  const std::string errors =
      "Stack (most recent call first):\n  File \"a.py\", line 3 in f\n"
      "Exception in thread \"main\" E\n\tat A.f(A.java:1)\n"
      "Traceback (most recent call last):\n  File \"a.py\", line 2\nE\n panicked at 'x\n" +
      record_of("fatal", "abort", "0x10 b.cpp:1");
  for (std::size_t size = 0; size <= errors.size(); ++size) {
    for (const auto parse : {native_events, traced_events}) {
      const std::optional<Diagnosis> found = find_fault({parse(errors.substr(0, size))}, own_code);
      EXPECT_EQ(found.value_or(Diagnosis{}).fault.line, 0) << size;
    }
  }
}

}  // namespace
}  // namespace judge

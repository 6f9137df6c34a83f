#pragma once

#include "judge/tests/support/support.h"

namespace judge {

// The problem "sum" as one kind of task. In its C solution, BIAS stands for what a wrong one adds.
struct Kind {
  std::string name;
  std::string config;
  FileTree files;
  std::string solution;
};

inline std::ostream& operator<<(std::ostream& out, const Kind& kind) { return out << kind.name; }

inline constexpr const char* headers =
    "#include <stdio.h>\n#include <stdlib.h>\n#include <sys/wait.h>\n#include <unistd.h>\n";

inline std::string c_main(const std::string& body) {
  return headers + ("int main(int argc, char** argv) {\n  int a, b;\n  " + body + "\n}\n");
}

inline Kind function_kind() {
  return {
      "Function",
      R"({"stubs": "stubs"})",
      {{"checkers/sum/stubs/add.h", "int add(int a, int b);\n"},
       {"checkers/sum/stubs/main.c",
        "#include \"add.h\"\n" + c_main(R"(scanf("%d %d", &a, &b); printf("%d\n", add(a, b));)")}},
      "#include \"add.h\"\nint add(int a, int b) {\n  return a + b + BIAS;\n}\n"};
}

inline Kind forking_kind() {
  Kind kind = function_kind();
  kind.name = "ForkingDriver";
  kind.config = R"({"stubs": "stubs", "max_processes": 2})";
  kind.files["checkers/sum/stubs/main.c"] =
      "#include \"add.h\"\n" + c_main(R"(scanf("%d %d", &a, &b);
    const int child = fork();
    if (child == 0) return printf("%d\n", add(a, b)) < 0;
    return wait(&a) != child || a != 0;)");
  return kind;
}

// The first pass adds, and the second must double the sum.
inline Kind passes_kind(bool is_interactive) {
  const std::string checker =
      c_main(std::string("const int talks = ") + (is_interactive ? "1" : "0") + R"(;
    int got; char next[4096];
    fscanf(fopen(argv[1], "r"), "%d %d", &a, &b);
    if (talks) printf("%d %d\n", a, b), fflush(stdout);
    if (scanf("%d", &got) != 1) return 43;
    sprintf(next, "%s/sum", argv[3]);
    FILE* const kept = fopen(next, "r");
    if (kept) return fscanf(kept, "%d", &a) == 1 && got == 2 * a ? 42 : 43;
    fprintf(fopen(next, "w"), "%d", a + b);
    sprintf(next, "%s/nextpass.in", argv[3]);
    fprintf(fopen(next, "w"), "-1 %d\n", got);
    return 42;)");
  return {is_interactive ? "InteractivePasses" : "Passes",
          is_interactive ? R"({"passes": 2, "interactor": "twice.c"})"
                         : R"({"passes": 2, "checker": "twice.c"})",
          {{"checkers/sum/twice.c", checker}},
          c_main(R"(scanf("%d %d", &a, &b); printf("%d\n", a < 0 ? 2 * b : a + b + BIAS);)")};
}

inline Kind files_kind() {
  return {
      "NamedFiles",
      R"({"input_file": "input.txt", "output_file": "output.txt"})",
      {},
      c_main(
          R"(fscanf(fopen("input.txt", "r"), "%d %d", &a, &b); fprintf(fopen("output.txt", "w"), "%d\n", a + b + BIAS);)")};
}

// Copy 0 adds, and copy 1 must double the sum.
inline Kind communication_kind(bool uses_fifos) {
  const std::string manager = c_main(R"(int got[2] = {-1, -1};
    scanf("%d %d", &a, &b);
    for (int i = 0; i < 2; i++) {
      FILE* const to = fopen(argv[2 * i + 2], "w");
      FILE* const from = fopen(argv[2 * i + 1], "r");
      fprintf(to, "%d %d\n", i ? -1 : a, i ? got[0] : b), fflush(to);
      fscanf(from, "%d", got + i);
    }
    puts(got[1] == 2 * (a + b) ? "1" : "0");)");
  const std::string opening =
      uses_fifos ? R"(freopen(argv[1], "r", stdin); freopen(argv[2], "w", stdout);)" : "";
  return {
      uses_fifos ? "Fifos" : "Pipes",
      R"({"manager": {"program": "manager.c", "copies": 2, "connection": ")" +
          std::string(uses_fifos ? "fifos" : "pipes") + "\"}}",
      {{"checkers/sum/manager.c", manager}},
      c_main(
          opening +
          R"(scanf("%d %d", &a, &b); printf("%d\n", atoi(argv[argc - 1]) ? 2 * b : a + b + BIAS);)")};
}

inline Kind group_grader_kind() {
  return {
      "GroupGrader",
      R"({"group_grader": "grade.c", "groups": [{"name": "all", "points": 100, "scoring": "custom", "grader_arguments": ["30"]}]})",
      {{"checkers/sum/grade.c", c_main(R"(char verdict[4]; double score; a = 0;
    while (scanf("%3s %lf", verdict, &score) == 2) a += verdict[0] != 'A';
    printf("AC %s\n", a ? argv[1] : "100");)")}},
      c_main(R"(scanf("%d %d", &a, &b); printf("%d\n", a + b + BIAS);)")};
}

}  // namespace judge

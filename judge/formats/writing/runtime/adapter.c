// `judge export` put this adapter in front of the problem's own program, which follows it.
// The judging system calls the adapter in one protocol, and that calls the program in another.
// It is both C and C++, and starts no process, since some systems allow none.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __cplusplus
#include <cstdlib>
#include <iostream>
#endif

typedef int adapter_int;
typedef char** adapter_words;
typedef int (*adapter_program)(int, char**);

struct adapter_settings {
  const char* role;       // "checker", "interactor" or "validator"
  const char* speaks;     // The program's protocol: "kattis", "testlib" or "cms".
  const char* called_as;  // The judging system's.
  const char* credit;     // What the program may give: "none", "share" or "points". Or "ignored".
  double full_points;     // If not 0, the program's points become a share of this,
  int takes_percent;      // or of 100 if they are above it.
  // The last argument is what the test is worth. A system that does not pass it has no scores.
  int takes_scale;
  int has_packed_input;  // The input file is a length, an input of that length, and the answer.
  const char* arguments[64];
};

static struct adapter_settings adapter_is;
static char adapter_folder[4096];
static char adapter_message[1024];
static const char* adapter_log;
static int adapter_owns_folder, adapter_is_running, adapter_code, adapter_stdout, adapter_stderr;
static double adapter_scale = -1;

static int adapter_same(const char* a, const char* b) { return strcmp(a, b) == 0; }

static char* adapter_path(const char* name) {
  char* const path = (char*)malloc(strlen(adapter_folder) + strlen(name) + 2);
  sprintf(path, "%s/%s", adapter_folder, name);
  return path;
}

static char* adapter_score_path(const char* kind) {
  char name[32];
  sprintf(name, "score%s.txt", kind);
  return adapter_path(name);
}

static void adapter_end(int code) {
  fflush(NULL);
  const char* const names[] = {"output", "errors", "printed", "input", "answer"};
  for (int i = 0; i < 5 && adapter_folder[0] != '\0'; ++i) remove(adapter_path(names[i]));
  if (adapter_owns_folder) {
    remove(adapter_path("log"));
    remove(adapter_path("judgemessage.txt"));
    rmdir(adapter_folder);
  }
  _Exit(code);
}

// In every protocol, 3 is a fault of the problem.
static void adapter_fail(const char* cause) {
  adapter_is_running = 0;
  if (adapter_stderr != 0) dup2(adapter_stderr, 2);
  fprintf(stderr, "FAIL %s %s\n", cause, adapter_message);
  adapter_end(3);
}

static FILE* adapter_open(const char* path, const char* mode, FILE* stream) {
  FILE* const file = stream != NULL ? freopen(path, mode, stream) : fopen(path, mode);
  if (file == NULL) adapter_fail("cannot open a file");
  return file;
}

// Copies that many bytes, or all if the count is negative.
static char* adapter_save(FILE* from, long count, const char* name) {
  FILE* const to = adapter_open(adapter_path(name), "wb", NULL);
  for (int c; count-- != 0 && (c = getc(from)) != EOF;) putc(c, to);
  if (ferror(to) || fclose(to) != 0) adapter_fail("cannot write a file");
  return adapter_path(name);
}

// Null if there is no such file.
static char* adapter_text(const char* path) {
  FILE* const file = fopen(path, "rb");
  if (file == NULL) return NULL;
  fseek(file, 0, SEEK_END);
  const size_t size = (size_t)ftell(file);
  char* const text = (char*)calloc(size + 1, 1);
  rewind(file);
  if (text == NULL || fread(text, 1, size, file) != size) adapter_fail("cannot read a file");
  fclose(file);
  return text;
}

// The number that starts the text. If it must stand alone, only white space may follow.
static double adapter_number(const char* text, int is_alone) {
  char* end = NULL;
  const double number = strtod(text, &end);
  if (end == text || !(number >= 0 && number < 1e300) ||
      (is_alone && end[strspn(end, " \t\r\n")] != '\0'))
    adapter_fail("the score is no number");
  return number;
}

// What follows these words on the first line that starts with them, or null.
static const char* adapter_after(const char* text, const char* words) {
  for (const char* at = text; (at = strstr(at, words)) != NULL; ++at) {
    if (at == text || at[-1] == '\n') return at + strlen(words);
  }
  return NULL;
}

struct adapter_verdict {
  int accepts;
  double share;
  double points;  // Negative if there are none.
};

// The three readers must agree with judge's own. One table of cases tests them all.

static struct adapter_verdict adapter_read_kattis(void) {
  if (adapter_code != 42 && adapter_code != 43) adapter_fail("the program gave no verdict");
  struct adapter_verdict said = {adapter_code == 42, 1, -1};
  const char* const share = adapter_text(adapter_score_path("_multiplier"));
  const char* const points = adapter_text(adapter_score_path(""));
  if (!said.accepts) return said;
  if (share && points) adapter_fail("the program wrote two scores");
  if (share) said.share = adapter_number(share, 1);
  if (points) said.points = adapter_number(points, 1);
  return said;
}

static struct adapter_verdict adapter_read_cms(void) {
  if (adapter_code != 0) adapter_fail("the program gave no verdict");
  char* const printed = adapter_text(adapter_path("printed"));
  printed[strcspn(printed, "\n")] = '\0';
  const double share = adapter_number(printed, 1);
  if (strncmp(adapter_message + strspn(adapter_message, " "), "Judge Failure", 13) == 0)
    adapter_fail("the program failed");
  const struct adapter_verdict said = {share > 0, share, -1};
  return said;
}

static struct adapter_verdict adapter_testlib_credit(const char* number, int is_partly) {
  const double points = adapter_number(number, 0);
  const double full = adapter_is.full_points;
  if (is_partly && points > 0 && (full == 0 || (full == 1 && points == 1)))
    adapter_fail("nothing says what the score is out of");
  const struct adapter_verdict said = {points > 0, 1, points};
  return said;
}

// testlib's exit codes overlap, so the code and the words must agree.
static struct adapter_verdict adapter_read_testlib(const char* errors) {
  const int code = adapter_code;
  const int has_rejecting_code = code == 1 || code == 2 || code == 4 || code == 8;
  const int rejects = adapter_after(errors, "wrong answer") ||
                      adapter_after(errors, "wrong output format") ||
                      adapter_after(errors, "unexpected eof");
  const struct adapter_verdict said = {code == 0, 1, -1};
  if (adapter_after(errors, "See file to check exit message"))
    adapter_fail("the verdict is hidden");
  if (has_rejecting_code && rejects) return said;
  if (code == 3 && adapter_after(errors, "FAIL ")) adapter_fail("the program failed");
  const char* const points = adapter_after(errors, "points ");
  if (code == 7 && points) return adapter_testlib_credit(points, 0);
  const char* partly = strstr(errors, "partially correct (");
  if (partly) partly = strchr(partly, '(') + 1;
  if (partly && (atoi(partly) % 256 == code || (atoi(partly) + 50) % 256 == code))
    return adapter_testlib_credit(partly, 1);
  if (code == 0 && !adapter_after(errors, "ok")) {
    const char* const printed = adapter_text(adapter_path("printed"));
    double score = 0;
    if (rejects || (printed && sscanf(printed, "%lf", &score) == 1))
      adapter_fail("the program's words and its exit code disagree");
  }
  if (code != 0 && !has_rejecting_code) adapter_fail("the program gave no verdict");
  return said;
}

// Turns the program's credit into the package's.
static struct adapter_verdict adapter_convert(struct adapter_verdict said) {
  const char* const credit = adapter_is.credit;
  double full = adapter_is.full_points;
  if (adapter_is.takes_percent && said.points > full) full = 100;
  if (said.points >= 0 && full > 0) said.share = said.points / full, said.points = -1;
  if (said.share > 1 + 1e-6) adapter_fail("the score is above the test's maximum");
  if (!said.accepts || adapter_same(credit, "ignored")) said.share = 1, said.points = -1;
  if (said.share > 1) said.share = 1;
  const int takes_share =
      adapter_same(credit, "share") ||
      (adapter_same(credit, "points") && adapter_same(adapter_is.called_as, "kattis"));
  if ((said.share < 1 && !takes_share) || (said.points >= 0 && !adapter_same(credit, "points")))
    adapter_fail("the package has no place for this partial credit");
  if (!adapter_is.takes_scale || said.points >= 0) return said;
  if (adapter_scale >= 0) said.points = said.share * adapter_scale;
  if (adapter_scale < 0 && said.share < 1) said.accepts = 0;
  said.share = 1;
  return said;
}

static struct adapter_verdict adapter_read(void) {
  const int is_kattis = adapter_same(adapter_is.speaks, "kattis");
  const char* const text = adapter_text(adapter_path(is_kattis ? "judgemessage.txt" : "errors"));
  snprintf(adapter_message, sizeof adapter_message, "%.1000s", text ? text : "");
  for (char* c = adapter_message; *c != '\0'; ++c) *c = (unsigned char)*c < ' ' ? ' ' : *c;
  if (is_kattis) return adapter_read_kattis();
  if (adapter_same(adapter_is.speaks, "cms")) return adapter_read_cms();
  return adapter_read_testlib(text ? text : "");
}

static void adapter_tell_kattis(struct adapter_verdict said) {
  if (!adapter_same(adapter_is.speaks, "kattis"))
    fprintf(adapter_open(adapter_path("judgemessage.txt"), "w", NULL), "%s\n", adapter_message);
  if (said.accepts && (said.points >= 0 || said.share < 1)) {
    fprintf(adapter_open(adapter_score_path(said.points >= 0 ? "" : "_multiplier"), "w", NULL),
            "%.17g\n", said.points >= 0 ? said.points : said.share);
  }
  adapter_end(said.accepts ? 42 : 43);
}

// Contestants see the first line, so the message, which may quote the answer, is on the second.
static void adapter_tell_cms(struct adapter_verdict said) {
  const char* const word = !said.accepts ? "wrong" : said.share < 1 ? "partial" : "success";
  fprintf(stderr, "translate:%s\nADMIN_MESSAGE: %s\n", word, adapter_message);
  fprintf(fdopen(adapter_stdout, "w"), "%.17g\n", said.accepts ? said.share : 0);
  adapter_end(0);
}

// A share is told in percent. An interactor leaves its verdict in its log, for the checker.
static void adapter_tell_testlib(struct adapter_verdict said) {
  const int has_points = said.accepts && (said.points >= 0 || said.share < 1);
  const int logs = said.accepts && adapter_log != NULL;
  FILE* const to = logs ? adapter_open(adapter_log, "w", NULL) : stderr;
  fprintf(to, "%s ", has_points ? "points" : said.accepts ? "ok" : "wrong answer");
  const double points = said.points >= 0 ? said.points : 100 * said.share;
  if (has_points)
    fprintf(to, "%.15g ", points > 0 ? points : 1e-12);  // With 0, it would have failed.
  fprintf(to, "%s\n", adapter_message);
  adapter_end(logs ? 0 : has_points ? 7 : said.accepts ? 0 : 1);
}

static void adapter_finish(void) {
  if (!adapter_is_running) return;
  adapter_is_running = 0;
#ifdef __cplusplus
  std::cout.flush();
#endif
  fflush(NULL);
  const int for_kattis = adapter_same(adapter_is.called_as, "kattis");
  if (adapter_same(adapter_is.role, "validator")) {
    const int is_legal = adapter_code == (adapter_same(adapter_is.speaks, "kattis") ? 42 : 0);
    adapter_end(for_kattis ? (is_legal ? 42 : 43) : (is_legal ? 0 : 3));
  }
  dup2(adapter_stderr, 2);
  const struct adapter_verdict said = adapter_convert(adapter_read());
  if (adapter_same(adapter_is.speaks, "kattis")) {
    remove(adapter_score_path(""));
    remove(adapter_score_path("_multiplier"));
  }
  if (for_kattis) adapter_tell_kattis(said);
  if (adapter_same(adapter_is.called_as, "cms")) adapter_tell_cms(said);
  adapter_tell_testlib(said);
}

// Registered first, it runs last: after the program's destructors have closed their files.
__attribute__((constructor(101))) static void adapter_register(void) { atexit(adapter_finish); }

// The program calls these two in the place of exit and _Exit.
__attribute__((noreturn, unused)) static void adapter_exit(int code) {
  adapter_code = code & 255;
  exit(code);
}

__attribute__((noreturn, unused)) static void adapter_exit_now(int code) {
  adapter_code = code & 255;
  adapter_finish();
  _Exit(3);
}

#ifdef __cplusplus
namespace std {
using ::adapter_exit;
using ::adapter_exit_now;
}  // namespace std
#endif

static void adapter_make_folder(void) {
  const char* const parents[] = {".", "/tmp", "/dev/shm"};
  for (int i = 0; i < 300 && !adapter_owns_folder; ++i) {
    sprintf(adapter_folder, "%s/feedback-%d-%d", parents[i / 100], (int)getpid(), i);
#ifdef _WIN32
    adapter_owns_folder = mkdir(adapter_folder) == 0;
#else
    adapter_owns_folder = mkdir(adapter_folder, 0700) == 0;
#endif
  }
  if (!adapter_owns_folder) adapter_fail("cannot make a folder");
}

struct adapter_files {
  char* input;
  char* answer;
  char* output;  // Null if it is on stdin.
};

// A manager has the test in input.txt, and two FIFOs, to be opened as the submission opens them.
static struct adapter_files adapter_connect(char** argv) {
  FILE* const test = adapter_open("input.txt", "rb", NULL);
  long length = -1;
  if (adapter_is.has_packed_input && (fscanf(test, "%ld", &length) != 1 || getc(test) != '\n'))
    adapter_fail("the test does not start with its input's length");
  struct adapter_files files = {adapter_save(test, length, "input"), NULL, NULL};
  files.answer = adapter_save(test, -1, "answer");
#ifdef SIGPIPE
  signal(SIGPIPE, SIG_IGN);
#endif
  adapter_open(argv[2], "w", stdout);
  adapter_open(argv[1], "r", stdin);
  return files;
}

static struct adapter_files adapter_find_files(int argc, char** argv, int talks) {
  // A tool that converts the package to Kattis's format may leave this program as it is. It drops
  // the points, so partial credit must not pass for all of it.
  struct stat third;
  if (adapter_same(adapter_is.called_as, "testlib") && argc > 3 && stat(argv[3], &third) == 0 &&
      S_ISDIR(third.st_mode)) {
    adapter_is.called_as = "kattis";
    if (!adapter_same(adapter_is.credit, "ignored")) adapter_is.credit = "none";
  }
  const int for_kattis = adapter_same(adapter_is.called_as, "kattis");
  if (argc < (talks && !for_kattis ? 3 : 4)) adapter_fail("too few arguments");
  struct adapter_files files = {argv[1], argv[2], NULL};
  if (for_kattis) {
    snprintf(adapter_folder, sizeof adapter_folder, "%s", argv[3]);
    return files;
  }
  adapter_make_folder();
  if (adapter_same(adapter_is.called_as, "cms")) {
    files.output = argv[3];
    return talks ? adapter_connect(argv) : files;
  }
  files.answer = argc > 3 ? argv[3] : adapter_save(stdin, 0, "answer");
  files.output = talks ? NULL : argv[2];
  adapter_log = talks ? argv[2] : NULL;
  return files;
}

// Fills in the program's first three arguments, and its streams.
static void adapter_prepare(int argc, char** argv, char** words) {
  const int talks = adapter_same(adapter_is.role, "interactor");
  adapter_stdout = adapter_same(adapter_is.called_as, "cms") ? dup(1) : 1;
  adapter_stderr = dup(2);
  struct adapter_files files = adapter_find_files(argc, argv, talks);
  words[1] = files.input;
  if (adapter_same(adapter_is.speaks, "kattis")) {
    if (files.output) adapter_open(files.output, "rb", stdin);
    remove(adapter_score_path(""));
    words[2] = files.answer;
    words[3] = adapter_path("");
  } else {
    if (!files.output)
      files.output = talks ? adapter_path("log") : adapter_save(stdin, -1, "output");
    const int is_cms = adapter_same(adapter_is.speaks, "cms");
    words[2] = is_cms ? files.answer : files.output;
    words[3] = is_cms ? files.output : files.answer;
    dup2(fileno(adapter_open(adapter_path("errors"), "w", NULL)), 2);
  }
  if (!talks) dup2(fileno(adapter_open(adapter_path("printed"), "w", NULL)), 1);
}

static void adapter_run(struct adapter_settings settings, adapter_program program, int argc,
                        char** argv) {
  adapter_is = settings;
  char** const words = (char**)calloc((size_t)argc + 70, sizeof(char*));
  words[0] = argv[0];
  const int validates = adapter_same(settings.role, "validator");
  int count = validates ? 1 : 4;
  if (!validates) adapter_prepare(argc, argv, words);
  if (settings.takes_scale && argc > 4) adapter_scale = adapter_number(argv[--argc], 1);
  for (const char** word = settings.arguments; *word != NULL; ++word) words[count++] = (char*)*word;
  const int for_kattis = adapter_same(settings.called_as, "kattis");
  for (int i = validates ? 1 : 4; i < argc && (validates || for_kattis); ++i) {
    if (!for_kattis && (adapter_same(argv[i], "--testset") || adapter_same(argv[i], "--group"))) {
      ++i;
    } else {
      words[count++] = argv[i];
    }
  }
  adapter_is_running = 1;
  adapter_exit(program(count, words));
}

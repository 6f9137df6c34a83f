// Compares the output with the answer token by token, for systems that cannot do so with these
// flags. It is a Kattis output validator: input answer feedback/ [flags] < output
#include <ctype.h>
#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct reader {
  FILE* file;
  long line;
  char* text;  // The last token, or the white space before it.
  size_t length, room;
};

static int minds_case, minds_space, minds_lines, minds_gaps, trims;
static long double absolute = -1, relative = -1;

static void read_run(struct reader* from, int of_space) {
  for (from->length = 0;; ++from->length) {
    if (from->length == from->room) {
      from->room = 2 * from->room + 64;
      from->text = realloc(from->text, from->room);
      if (from->text == NULL) exit(1);
    }
    const int c = getc(from->file);
    if (c == EOF || (isspace(c) != 0) != of_space) {
      ungetc(c, from->file);
      from->text[from->length] = '\0';
      return;
    }
    from->line += c == '\n';
    from->text[from->length] = (char)(minds_case ? c : tolower(c));
  }
}

// Takes what does not count at the ends of lines out of the white space that was just read.
static void tidy_gap(struct reader* gap, int is_filled) {
  const int is_last = ungetc(getc(gap->file), gap->file) == EOF;
  size_t kept = 0, filled_end = 0;
  for (size_t i = 0; i < gap->length + is_last; ++i) {
    if (i < gap->length && gap->text[i] != '\n') {
      is_filled |= (gap->text[kept++] = gap->text[i]) != '\r';
    } else if (i < gap->length || is_filled || (kept > 0 && gap->text[kept - 1] == '\r')) {
      while (kept > 0 && strchr(trims ? " \t\r" : "\r", gap->text[kept - 1]) != NULL) --kept;
      gap->text[kept++] = '\n';
      if (is_filled) filled_end = kept;
      is_filled = 0;
    }
  }
  gap->length = is_last && trims ? filled_end : kept;
}

static int same_text(const struct reader* a, const struct reader* b) {
  return a->length == b->length && memcmp(a->text, b->text, a->length) == 0;
}

static long double magnitude(long double value) { return value < 0 ? -value : value; }

static int read_number(const struct reader* from, long double* value) {
  char* end = NULL;
  *value = strtold(from->text, &end);
  return from->length > 0 && strspn(from->text, "0123456789+-.eE") == from->length &&
         *end == '\0' && magnitude(*value) <= LDBL_MAX;
}

static int same_number(const struct reader* answer, const struct reader* output) {
  long double expected, actual;
  if (!read_number(answer, &expected) || !read_number(output, &actual)) return 0;
  // An error of exactly the tolerance passes, however its digits were rounded.
  const long double rounding = LDBL_EPSILON * (magnitude(expected) + magnitude(actual));
  const long double error = magnitude(expected - actual) - rounding;
  return (absolute >= 0 && error <= absolute) ||
         (relative >= 0 && error <= relative * magnitude(expected));
}

static void read_flags(char** flag) {
  for (; *flag != NULL; ++flag) {
    minds_case |= strcmp(*flag, "case_sensitive") == 0;
    minds_space |= strcmp(*flag, "space_change_sensitive") == 0;
    minds_lines |= strcmp(*flag, "line_sensitive") == 0;
    trims |= strcmp(*flag, "trimmed_lines") == 0;
    minds_gaps |= trims || strcmp(*flag, "exact_lines") == 0;
    if (strncmp(*flag, "float_", 6) != 0 || flag[1] == NULL) continue;
    if (strstr(*flag, "relative") == NULL) absolute = strtold(flag[1], NULL);
    if (strstr(*flag, "absolute") == NULL) relative = strtold(flag[1], NULL);
  }
}

int main(int argc, char** argv) {
  if (argc < 4) return 1;
  read_flags(argv + 4);
  struct reader answer = {fopen(argv[2], "rb"), 1, NULL, 0, 0};
  struct reader output = {stdin, 1, NULL, 0, 0};
  if (answer.file == NULL) return 1;
  for (int follows_token = 0;; follows_token = 1) {
    read_run(&answer, 1);
    read_run(&output, 1);
    if (minds_gaps) tidy_gap(&answer, follows_token), tidy_gap(&output, follows_token);
    if ((minds_space || minds_gaps) && !same_text(&answer, &output)) break;
    read_run(&answer, 0);
    read_run(&output, 0);
    if (answer.length == 0 && output.length == 0) return 42;
    if (minds_lines && answer.line != output.line) break;
    if (!same_text(&answer, &output) && !same_number(&answer, &output)) break;
  }
  char path[4096];
  snprintf(path, sizeof path, "%s/judgemessage.txt", argv[3]);
  FILE* const message = fopen(path, "w");
  if (message != NULL) fprintf(message, "line %ld differs from the answer\n", output.line);
  return 43;
}

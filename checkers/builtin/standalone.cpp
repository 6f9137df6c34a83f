#include "checkers/builtin/standalone.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <stdexcept>
#include <system_error>
#include <vector>

#include "checkers/builtin/compare.h"

namespace judge {
namespace {

constexpr int exit_accepted = 42;
constexpr int exit_wrong_answer = 43;
constexpr int exit_own_failure = 1;

CompareOptions options_with_default(std::vector<std::string> flags,
                                    const std::optional<std::string>& default_tolerance) {
  if (default_tolerance && !parse_compare_flags(flags).has_tolerance()) {
    flags.insert(flags.end(), {"float_tolerance", *default_tolerance});
  }
  return parse_compare_flags(flags);
}

void write_feedback(const std::string& path, const std::string& message) {
  std::FILE* file = std::fopen(path.c_str(), "w");
  if (file == nullptr || std::fprintf(file, "%s\n", message.c_str()) < 0 ||
      std::fclose(file) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + path);
  }
}

int check_standard_input(const std::string& answer_path, const std::string& feedback_dir,
                         const CompareOptions& options) {
  const int answer = ::open(answer_path.c_str(), O_RDONLY);
  if (answer < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot open " + answer_path);
  }
  if (answer == STDIN_FILENO) {
    throw std::invalid_argument("standard input is closed; give the output there");
  }
  const Comparison comparison = compare(answer, STDIN_FILENO, options);
  if (comparison.accepted) return exit_accepted;
  write_feedback(feedback_dir + "/judgemessage.txt", comparison.message);
  return exit_wrong_answer;
}

}  // namespace

int run_standalone_checker(int argc, char** argv,
                           const std::optional<std::string>& default_tolerance) {
  if (argc < 4) {
    std::fprintf(stderr, "usage: %s input answer feedback_dir/ [flags] < output\n", argv[0]);
    return exit_own_failure;
  }
  try {
    const CompareOptions options = options_with_default({argv + 4, argv + argc}, default_tolerance);
    return check_standard_input(argv[2], argv[3], options);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s: %s\n", argv[0], error.what());
    return exit_own_failure;
  }
}

}  // namespace judge

#pragma once

#include "judge/base/text.h"
#include "judge/tests/support/project_fixture.h"

namespace judge {

// The project is a subfolder of its repository. Its base is the branch "main".
class ReviewTest : public ProjectTest {
 protected:
  void SetUp() override { git({"init", "--quiet", "--initial-branch=main", root().parent_path()}); }

  std::string git(const Words& arguments, const std::string& input = "") const {
    Words words{"env", "GIT_CONFIG_GLOBAL=/dev/null", "git", "-C", root(), "-c", "user.name=Test",
                "-c",  "user.email=test@example.org"};
    words.insert(words.end(), arguments.begin(), arguments.end());
    const OutsideResult result =
        run_outside(words, std::chrono::seconds(60), OnInterrupt::stop, input);
    EXPECT_EQ(result.status, 0) << result.errors;
    return std::string(trimmed(result.output));
  }

  void commit() const {
    git({"add", "--all", "."});
    git({"commit", "--quiet", "--allow-empty", "--message=Change"});
  }

  void branch() const {
    commit();
    git({"checkout", "--quiet", "-b", "proposal"});
  }

  // By subject, as "status: message".
  std::map<std::string, std::string> remarks(int status, const std::string& head = "HEAD",
                                             Words options = {}) {
    options.insert(options.begin(), {"review", "--base", "main", "--head", head, "--json"});
    const Finished finished = judge(options);
    EXPECT_EQ(finished.status, status) << finished;
    report = finished.json();
    std::map<std::string, std::string> found;
    for (const Json& remark : report["remarks"])
      found[remark["subject"]] +=
          remark["status"].get<std::string>() + ": " + remark["message"].get<std::string>();
    return found;
  }

  const std::string wrong = c_solution(R"(printf("%d\n", a > 10 ? 0 : a + b);)");
  Json report;
};

}  // namespace judge

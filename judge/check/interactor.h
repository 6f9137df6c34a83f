#pragma once

#include <stop_token>

#include "judge/check/protocols.h"
#include "judge/toolchain/workshop.h"

namespace judge {

struct Interaction {
  Capture guest;  // Its output went to the interactor, so this holds only its stderr.
  Judgement said;

  // The interactor failed, or rejected before the guest had ended. That explains whatever the
  // guest then did, so the guest's own ending does not count.
  bool is_settled = false;

  Fd log{};  // What a testlib interactor wrote for the checker.
};

// A problem's interactor, built. Any thread may call it.
class Interactor {
 public:
  Interactor(Workshop& workshop, const Tool& tool, const Limits& tool_limits);

  bool keeps_log() const { return jury_.protocol() == Protocol::testlib; }

  Interaction talk_to(Command guest, const TestFiles& test, std::size_t worker,
                      const std::stop_token& stop = {}) const;

 private:
  Sandbox& sandbox_;
  JuryProgram jury_;
};

}  // namespace judge

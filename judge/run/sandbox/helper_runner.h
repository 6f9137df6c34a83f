#pragma once

#include "judge/run/sandbox/child.h"
#include "judge/run/sandbox/lender.h"
#include "judge/run/sandbox/runner.h"
#include "judge/run/sandbox/wire.h"

namespace judge {

// Runs commands in the sandbox, through a helper process that stays for the next.
class HelperRunner final : public Runner {
 public:
  static constexpr int newest_landlock = 6;

  // A ToolError says why this machine cannot give the level. An older `landlock_version` behaves
  // as older kernels do.
  HelperRunner(SandboxLevel level, SandboxPolicy policy, int landlock_version = newest_landlock);
  ~HelperRunner() override;

  void start(const Command& command, std::span<const int> streams, const Link* link) override;
  void cancel() const override;
  int reply_fd() const override { return socket_.get(); }
  Outcome finish() override;
  int proc_fd() const override { return proc_.get(); }
  void hang_up() override;
  bool is_usable() const override { return is_idle_; }

 private:
  void stop_helper();
  void empty_scratch(std::int64_t extra_bytes) override;
  void send(const wire::Request& request, std::string_view text = {},
            std::span<const int> fds = {});
  wire::Packet<wire::Reply> await_reply();

  bool scratch_shares_a_disk_;
  Fd socket_;
  std::unique_ptr<Child> helper_;
  Fd scratch_parent_;
  Fd proc_;
  std::optional<Lender> lender_;
  Fd errors_;  // The running program's, if there is a lender.
  bool scratch_is_prepared_ = false;
  bool is_idle_ = false;
};

}  // namespace judge

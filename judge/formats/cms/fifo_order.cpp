#include "judge/formats/cms/fifo_order.h"

#include <fmt/format.h>

#include "judge/formats/writing/adapters.h"

namespace judge {
namespace {

// Each goes in front of the manager. It makes the FIFOs, has a thread open each copy's ends as
// CMS's sandbox would, and ends the manager as soon as all are open.
constexpr const char* c_opener = R"(#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
static int opener_waiting;
static void* opener_open(void* pair) {
  open(((char**)pair)[1], O_RDONLY);
  open(((char**)pair)[0], O_WRONLY);
  if (__sync_sub_and_fetch(&opener_waiting, 1) == 0) _exit(0);
  return NULL;
}
__attribute__((constructor(101))) static void opener_start(int argc, char** argv) {
  pthread_t thread;
  opener_waiting = argc / 2;
  for (int i = 1; i < argc; ++i) if (mkfifo(argv[i], 0600) != 0) _exit(1);
  for (int i = 1; i < argc; i += 2) pthread_create(&thread, NULL, opener_open, argv + i);
}
)";

constexpr const char* python_opener = R"(import os, runpy, sys, threading
def open_pair(back, there):
    os.open(there, os.O_RDONLY)
    os.open(back, os.O_WRONLY)
    all_open.wait()
    os._exit(0)
all_open = threading.Barrier(len(sys.argv) // 2)
for name in sys.argv[1:]:
    os.mkfifo(name)
for pair in zip(sys.argv[1::2], sys.argv[2::2]):
    threading.Thread(target=open_pair, args=pair, daemon=True).start()
runpy.run_path("manager.py", run_name="__main__")
)";

}  // namespace

void require_cms_fifo_order(PackageDraft& draft) {
  const Communication<Tool>& talk = *draft.suite.task.communication();
  if (talk.uses_fifos)
    return draft.warn(
        "in CMS, the stub and the manager must open their FIFOs in the same order, "
        "or both wait for ever; judge cannot tell whether they do");
  const ProgramFile manager = as_one_file(draft, talk.manager.source);
  const std::string unit = "opener" + manager.extension;
  const Program program = draft.engine.build_tool(
      {.name = talk.manager.source.name,
       .language = manager.language,
       .files = {{unit, manager.extension == ".py" ? python_opener : c_opener + manager.text}},
       .units = {unit},
       .rules = draft.problem.build.rules,
       .is_trusted = draft.problem.origin.is_trusted});
  std::vector<std::string> fifos;
  for (int i = 0; i < 2 * talk.copies; ++i) fifos.push_back(fmt::format("fifo{}", i));
  const DataFile& input = draft.suite.tests.front().input;
  const Action action{
      .program = program,
      .command = program.command({.time_s = 2, .memory_mib = 2048}, fifos),
      .input = input,
      .files = {{"input.txt", input}, {"manager.py", DataFile::holding(manager.text)}}};
  const Outcome outcome = draft.engine.executor.run([&](Worker& worker) {
    return draft.engine.actions.run(action, Caching::off, worker).outcome;
  });
  if (outcome.exited_with(0)) return;
  if (outcome.termination == Termination::exited)
    return draft.warn(
        "judge could not learn in which order the manager opens its FIFOs; for CMS, "
        "the one to a copy must come before the one from it");
  draft.refuse(talk.manager.source.name +
               " would wait for ever in CMS; let it open each copy's "
               "FIFOs in this order: the one to the copy, and then the one from it");
}

}  // namespace judge

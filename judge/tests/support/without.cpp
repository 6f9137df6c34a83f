// without FEATURE[,FEATURE…] COMMAND…
// Runs the command as on a kernel that lacks those features.

#include "judge/tests/support/lesser_kernel.h"

int main(int argc, char** argv) {
  if (argc >= 3 && judge::pretend_without(argv[1])) execv(argv[2], argv + 2);
  return 2;
}

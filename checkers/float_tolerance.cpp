// Compares token by token; numbers may be off by 1e-9, absolute or relative, unless a flag gives
// another tolerance.
#include "checkers/builtin/standalone.h"

int main(int argc, char** argv) { return judge::run_standalone_checker(argc, argv, "1e-9"); }

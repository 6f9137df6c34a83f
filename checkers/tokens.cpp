// The Kattis default output validator: compares token by token, as its flags say.
#include "checkers/builtin/standalone.h"

int main(int argc, char** argv) { return judge::run_standalone_checker(argc, argv, {}); }

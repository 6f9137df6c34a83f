#include "judge/run/toolchain/build_script.h"

#include "judge/base/files.h"
#include "judge/model/source.h"

namespace judge {
namespace {

// A new copy gets its original's mode, so a copy of this script is an executable file to fill.
constexpr const char* command_script = R"sh(#!/bin/sh
PATH=${PATH#*:} name=${0##*/}
make_executable() {
  [ ! -f "$1" ] || [ -x "$1" ] || { cp "$0" "$1~" && cat "$1" >"$1~" && mv "$1~" "$1"; }
}
case $name in
  chmod) for file; do make_executable "$file"; done ;;
  ln)
    while case $1 in -*s*) is_symbolic=1 ;; -*) ;; *) false ;; esac; do shift; done
    [ $# -le 2 ] || { echo "ln: in judge's sandbox, make one link at a time" >&2; exit 1; }
    [ -d "${2:-.}" ] && folder=${2:-.} || folder=$(dirname "$2")
    case $1 in /*) target=$1 ;; *) target=${is_symbolic:+$folder/}$1 ;; esac
    cp -R --remove-destination "$target" "${2:-.}" ;;
  *)
    "$name" "$@" || exit
    output=a.out
    for word; do
      [ "$last" != -o ] || output=$word
      case $word in -o?*) output=${word#-o} ;; esac
      last=$word
    done
    make_executable "$output" ;;
esac
)sh";

}  // namespace

// Scripts may lack a "#!" line; the shell then runs them itself.
Language script_language_entry() {
  return {.id = script_language,
          .compile = {"/bin/sh", "-c",
                      "PATH=$PWD/.commands:$PATH; [ ! -f build ] || ./build && [ -f run ]"},
          .run = {"/bin/sh", "-c", R"(exec "$0" "$@")", "{dir}/run"},
          .compile_time_s = 60};
}

void stage_build_commands(const fs::path& folder) {
  for (const char* const name : {"ln", "chmod", "cc", "c++", "gcc", "g++"}) {
    write_file(folder / ".commands" / name, command_script);
    fs::permissions(folder / ".commands" / name, fs::perms(0755));
  }
}

}  // namespace judge

#pragma once

#include "judge/cli/command_line.h"

// Each is in a file of its own.
namespace judge {

CliCommand try_command();
CliCommand run_command();
CliCommand score_command();
CliCommand stream_command();
CliCommand serve_command();
CliCommand grade_command();
CliCommand review_command();
CliCommand gen_command();
CliCommand list_command();
CliCommand validate_command();
CliCommand compare_command();
CliCommand verify_command();
CliCommand stress_command();
CliCommand mutate_command();
CliCommand harden_command();
CliCommand init_command();
CliCommand new_command();
CliCommand import_command();
CliCommand statement_command();
CliCommand export_command();
CliCommand batch_command();
CliCommand diff_command();
CliCommand doctor_command();

}  // namespace judge

#pragma once

#include "judge/run/debug/events.h"

// Reads what the languages' own runtimes print when a program fails.
namespace judge {

// Sets the kind and the message from the last words of assert, libstdc++ or a Rust panic.
void explain_abort(std::string_view errors, DebugEvent& abort);

// From the last trace of Python, or of Java or another language that prints frames as it does.
std::optional<DebugEvent> uncaught_exception(std::string_view errors);

// The stacks that Python's faulthandler has printed.
std::vector<DebugEvent> python_samples(std::string_view errors);

}  // namespace judge

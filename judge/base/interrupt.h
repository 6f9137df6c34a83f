#pragma once

#include <chrono>

// Ctrl-C becomes an `Interrupted` exception at the next safe point, so destructors clean up.
namespace judge {

// Takes over SIGINT, SIGTERM and SIGHUP, and turns a full disk quota into an ordinary write error.
void catch_interrupts();

// For work that has nothing to clean up, and that may wait in a read for ever.
void exit_at_once_on_interrupt();

// A descriptor that becomes readable, and stays so, once an interrupt has come.
int interrupt_fd();

void throw_if_interrupted();

// Sleeps, unless interrupted.
void pause_for(std::chrono::milliseconds time);

// The signal that came, or 0.
int interrupting_signal();

}  // namespace judge

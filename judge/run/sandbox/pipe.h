#pragma once

#include "judge/base/fd.h"

namespace judge {

// A pipe between two programs. We keep its reading end, so that the writer never finds it broken.
class Pipe {
 public:
  Pipe();
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() { close_writing(); }

  int reading() const { return reading_.get(); }
  int writing() const { return writing_.get(); }
  void close_writing();

  // Whether programs of two users can both open it again, by a path such as /dev/stdin. In gVisor
  // only its owner can.
  bool is_shareable() const { return is_shareable_; }

  // Throws away what is in it, without waiting. False once it is empty and has no writer.
  bool discard() const;

  // For a pipe that its writer will open by a path. Our writing end stays open meanwhile, or the
  // reader would see the end of its input. It is closed once the writer has closed its own.
  void close_after_writer();

  // For that to happen, call `follow_closings` whenever `closings_fd` is readable.
  static int closings_fd();
  static void follow_closings();

 private:
  Fd reading_;
  Fd writing_;
  bool is_shareable_ = false;
  int watch_ = -1;
};

}  // namespace judge

// Shared by the tests of this folder.
#pragma once

#include <gtest/gtest.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "checkers/builtin/compare.h"

namespace judge {

using Flags = std::vector<std::string>;

/// A file in memory, open for reading from its start.
class MemoryFile {
 public:
  explicit MemoryFile(const std::string& text) : fd_(memfd_create("text", 0)) {
    EXPECT_EQ(pwrite(fd_, text.data(), text.size(), 0), std::ssize(text));
  }
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile() { close(fd_); }

  int fd() const { return fd_; }

 private:
  int fd_;
};

inline Comparison compare_texts(const std::string& answer, const std::string& output,
                                const Flags& flags = {}) {
  return compare(MemoryFile(answer).fd(), MemoryFile(output).fd(), parse_compare_flags(flags));
}

/// A test with a folder of its own for the files of the Kattis protocol.
class ProtocolTest : public testing::Test {
 protected:
  void SetUp() override { ASSERT_NE(mkdtemp(folder_.data()), nullptr); }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  std::string path(const std::string& name) const { return folder_ + "/" + name; }
  void save(const std::string& name, const std::string& text) { std::ofstream(path(name)) << text; }

  std::string load(const std::string& name) const {
    std::ifstream file(path(name));
    return {std::istreambuf_iterator<char>(file), {}};
  }

 private:
  std::string folder_ = testing::TempDir() + "checkers-XXXXXX";
};

}  // namespace judge

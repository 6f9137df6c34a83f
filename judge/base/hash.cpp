#include "judge/base/hash.h"

#include <openssl/sha.h>

#include <array>

#include "judge/base/files.h"

namespace judge {
namespace {

// These calls need no start-up, whereas EVP loads a provider, for milliseconds, in every process.
class Sha256 {
 public:
  Sha256() { SHA256_Init(&context_); }

  void add(std::string_view bytes) { SHA256_Update(&context_, bytes.data(), bytes.size()); }

  std::string finish() {
    constexpr std::string_view digits = "0123456789abcdef";
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    SHA256_Final(digest.data(), &context_);
    std::string hex;
    for (const unsigned char byte : digest) hex += {digits[byte / 16], digits[byte % 16]};
    return hex;
  }

 private:
  SHA256_CTX context_{};
};

}  // namespace

std::string sha256(std::string_view bytes) {
  Sha256 hash;
  hash.add(bytes);
  return hash.finish();
}

std::string sha256(const Fd& file) {
  constexpr std::int64_t chunk = 64 * kibibyte;
  Sha256 hash;
  const std::int64_t size = size_of(file);
  for (std::int64_t offset = 0; offset < size; offset += chunk) {
    hash.add(read_at(file, offset, std::min(chunk, size - offset)));
  }
  return hash.finish();
}

std::string key_of(const std::vector<std::string>& parts) {
  Sha256 hash;
  for (const std::string& part : parts) {
    hash.add(std::to_string(part.size()) + ":");
    hash.add(part);
  }
  return hash.finish();
}

}  // namespace judge

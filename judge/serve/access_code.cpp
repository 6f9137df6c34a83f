#include "judge/serve/access_code.h"

#include <openssl/rand.h>

#include <array>
#include <cctype>

#include "judge/base/error.h"
#include "judge/base/hash.h"
#include "judge/base/text.h"

namespace judge {

std::string new_access_code() {
  constexpr std::string_view alphabet = "0123456789abcdefghjkmnpqrstvwxyz";
  std::array<unsigned char, 25> bytes{};
  if (RAND_bytes(bytes.data(), bytes.size()) != 1)
    throw ToolError("the system gives no random numbers");
  std::string code;
  for (const unsigned char byte : bytes) {
    if (code.size() % 6 == 5) code += '-';
    code += alphabet[byte % alphabet.size()];
  }
  return code;
}

std::string token_of(std::string_view code) {
  std::string plain;
  for (const char letter : lower_case(code)) {
    if (std::isalnum(static_cast<unsigned char>(letter)) == 0) continue;
    plain += letter == 'o' ? '0' : letter == 'i' || letter == 'l' ? '1' : letter;
  }
  return sha256(plain);
}

}  // namespace judge

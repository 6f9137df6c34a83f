#include "judge/formats/common/inlined.h"

#include "judge/tests/support/support.h"

namespace judge {
namespace {

TEST(Inlining, EachLocalHeaderAppearsOnceAndOthersStay) {
  const Source source{"a",
                      "cpp",
                      {{"x/a.cpp", "#include \"b.h\"\n# include <c.h>\n#include <map>\n"},
                       {"x/b.h", "/*\n#include \"c.h\"\n*/\n#include \"../lib/c.h\"\nint b;"},
                       {"lib/c.h", "#pragma once\nint c;\n"}},
                      {"x/a.cpp"},
                      {"lib"}};
  EXPECT_THAT(with_headers_inlined(source, "x/a.cpp"),
              testing::MatchesRegex("/\\*\n#include \"c.h\"\n\\*/\n#ifndef \\w+\n#define \\w+\n"
                                    "int c;\n#endif\nint b;\n#include <map>\n"));
}

}  // namespace
}  // namespace judge

#include "judge/report/table.h"

#include <sstream>

#include "judge/tests/support/support.h"

namespace judge {
namespace {

TEST(Table, AlignsByWhatIsSeenRatherThanByBytes) {
  Table table({{"name"}, {"n", Align::right}});
  table.add_row({{"李雷"}, {"1"}});
  table.add_row({{"e\u0301"}, {"100"}});
  table.add_row({{"\t"}});
  std::ostringstream out;
  Terminal terminal{out};
  table.write(terminal);
  EXPECT_EQ(out.str(), "name    n\n李雷    1\ne\u0301     100\n\\x09\n");
}

TEST(Table, RowsSideBySideGoDownAndThenAcross) {
  std::ostringstream out;
  Terminal terminal{out, false, 12};
  write_side_by_side(terminal, {Column{}}, {{{"aa"}}, {{"b"}}, {{"cc"}}, {{"d"}}, {{"ee"}}}, 1);
  EXPECT_EQ(out.str(), " aa  cc  ee\n b   d\n");
}

}  // namespace
}  // namespace judge

#include "judge/serve/accounts.h"

#include "judge/tests/support/support.h"

namespace judge {
namespace {

Roster roster_with(const std::vector<std::pair<std::string, std::string>>& names_and_ids) {
  Roster roster;
  for (const auto& [name, id] : names_and_ids) {
    roster.entries.emplace_back().name = name;
    roster.entries.back().id = id;
  }
  return roster;
}

TEST(Accounts, AnIdKeepsItsCodeThroughANewNameAndOrder) {
  std::vector<Person> people{{"Organiser"}, {"Ana", "1", "a"}, {"Bo", "2", "b"}, {"Cy", "3", "c"}};
  EXPECT_THAT(add_roster(people, roster_with({{"Ana", "4"}, {"Bob", "2"}, {"Ana", "1"}})),
              ElementsAre(HasSubstr("was Bo, and is Bob"), HasSubstr("Cy is not")));
  ASSERT_EQ(people.size(), 5);
  EXPECT_EQ(people[1].roster_id + people[2].name + people[2].code + people[4].roster_id, "1Bobb4");
}

TEST(Accounts, OneWhoWasAddedByNameIsFoundInALaterRoster) {
  std::vector<Person> people{{"Organiser"}, {"Ana", "", "a"}};
  EXPECT_THAT(add_roster(people, roster_with({{"Ana", "1"}})), IsEmpty());
  ASSERT_EQ(people.size(), 2);
  EXPECT_EQ(people[1].roster_id, "1");
}

TEST(Accounts, RenumberedRowsDoNotSwapAccounts) {
  std::vector<Person> people{{"Organiser"}, {"Ana", "1", "a"}};
  EXPECT_THAT(error_from<UsageError>([&] {
                add_roster(people, roster_with({{"Al", "1"}, {"Ana", "2"}}));
              }),
              HasSubstr("restore the ids"));
}

TEST(Accounts, NamesakesWithoutIdsAreRefused) {
  std::vector<Person> people{{"Organiser"}};
  EXPECT_THAT(error_from<UsageError>([&] {
                add_roster(people, roster_with({{"Ana", ""}, {"Ana", ""}}));
              }),
              HasSubstr("Ana twice"));
  EXPECT_THAT(error_from<UsageError>([&] {
                new_people({{"Ana"}}, {"Bo", "ana"});
              }),
              HasSubstr("two people called ana"));
}

}  // namespace
}  // namespace judge

#include "judge/course/testing.h"

namespace judge {
namespace {

TEST_F(ReadCourse, FindsStudentsInARosterByNameIdOrLogin) {
  use_roster(
      "name,id,email\nChloé Dubois,7,\n\"Silva, Ana\",8,\nBo "
      "Chen,9,bo-c@example.org\nAbsent,101,\nEd Ek,10,\n");
  write({{"duboischloe_55_1_sum.py", ""},
         {"Ana Silva_101_assignsubmission_file_/sum.py", ""},
         {"hw-bo-c/sum.py", ""},
         {"10/sum.py", ""},
         {"zed/sum.py", ""}});
  EXPECT_THAT(read(),
              ElementsAre("Chloé Dubois 7 sum=sum.py", "Silva, Ana 8 sum=sum.py",
                          "Bo Chen 9 sum=sum.py (handed in as \"hw-bo-c\")",
                          HasSubstr("Absent 101 CHECK (\"zed\" may be theirs"),
                          "Ed Ek 10 sum=sum.py", "zed sum=sum.py CHECK (not in the roster)"));
}

TEST_F(ReadCourse, AMisspeltNameOrAnotherListsIdCostsNobodyAMark) {
  use_roster("name,id\nChloé Dubois,7\nHal Berg,101\nAna Maria Silva,102\nEd Ek,8\n");
  write({{"Chloe Duboi_101_assignsubmission_file_/sum.py", ""},
         {"Ana Silva_102_assignsubmission_file_/sum.py", ""}});
  EXPECT_THAT(read(),
              ElementsAre(HasSubstr("Dubois 7 CHECK"), HasSubstr("Berg 101 CHECK"),
                          HasSubstr("Silva 102 sum=sum.py (handed"), HasSubstr("Ed Ek 8 CHECK"),
                          HasSubstr("Duboi 101 sum=sum.py CHECK")));
}

TEST_F(ReadCourse, FindsANameAsPeopleTypeIt) {
  use_roster("name,id\nBjørn Østby,1\nNora Num,123\nLi Wei,2\nWei Li,3\n");
  write({{"Bjorn Ostby/sum.py", ""}, {"0123/sum.py", ""}, {"Wei Li/max.py", ""}});
  EXPECT_THAT(read(), ElementsAre("Bjørn Østby 1 sum=sum.py", "Nora Num 123 sum=sum.py", "Li Wei 2",
                                  "Wei Li 3 max=max.py"));
}

TEST_F(ReadCourse, AWorksheetThatDisagreesWithTheDownloadLeavesTheMarkOpen) {
  use_roster(
      "Identifier,Full name,Status,Grade,Last modified (grade)\n"
      "Participant 1,Bo Li,Submitted for grading,,-\n"
      "Participant 2,Al Late,Submitted for grading,,-\n"
      "Participant 3,Eve Old,No submission,,-\n"
      "Participant 4,Hal Berg,No submission,,-\n");
  write({{"libo_1_5_sum.py", ""}, {"kimjo_3_6_sum.py", ""}});
  EXPECT_THAT(read(), ElementsAre("Bo Li 1 sum=sum.py", HasSubstr("Al Late 2 CHECK"),
                                  HasSubstr("Eve Old 3 CHECK"), "Hal Berg 4",
                                  HasSubstr("kimjo 3 sum=sum.py CHECK")));
}

TEST_F(ReadCourse, NeverGuessesBetweenNamesakes) {
  use_roster("name,id\nAna Silva,1\nAna Silva,2\n");
  write({{"Ana Silva_101_assignsubmission_file_/sum.py", ""}});
  EXPECT_THAT(read(), ElementsAre(HasSubstr("1 CHECK"), HasSubstr("2 CHECK"),
                                  HasSubstr("101 sum=sum.py CHECK (not placed")));
  use_roster("name,id\nAna Silva,1\nAna Silva,101\n");
  EXPECT_THAT(read(), ElementsAre("Ana Silva 1", "Ana Silva 101 sum=sum.py"));
}

const std::string canvas_class =
    "Student,ID,Section\n\"Alpha, Ann\",11,S\n\"Beta, Bob\",12,S\n\"Gamma, Gil\",13,S\n";

TEST_F(ReadCourse, ATeamThatTheRosterDoesNotKnowLeavesEveryAbsenteeInDoubt) {
  use_roster(canvas_class);
  write({{"one/team1_11_501_sum.py", ""}, {"two/teamalpha_11_501_sum.py", ""}});
  for (const char* const download : {"class/one", "class/two"}) {
    const std::vector<std::string> lines = read({download});
    EXPECT_THAT(lines[1], HasSubstr("Beta, Bob 12 CHECK"));
    EXPECT_THAT(lines[2], HasSubstr("Gamma, Gil 13 CHECK"));
  }
  write({{"own/alphaann_11_501_sum.py", ""}});
  EXPECT_THAT(read({"class/own"}),
              ElementsAre("Alpha, Ann 11 sum=sum.py", "Beta, Bob 12", "Gamma, Gil 13"));
}

TEST_F(ReadCourse, CanvassGroupSetGivesEachMemberTheTeamsWork) {
  use_roster(canvas_class);
  write_file(folder.path() / "teams.csv",
             "name,canvas_user_id,user_id,login_id,sections,group_name\n"
             "Ann Alpha,11,,a,S,Team 1\nBob Beta,12,,b,S,Team 1\nGil Gamma,13,,g,S,Team 2\n");
  Progress silent;
  add_teams(request.roster, folder.path() / "teams.csv", silent);
  write({{"ours/team1_LATE_12_501_sum.py", ""}, {"other/team1_13_501_sum.py", ""}});
  EXPECT_THAT(read({"class/ours"}), ElementsAre("Alpha, Ann 11 sum=sum.py late",
                                                "Beta, Bob 12 sum=sum.py late", "Gamma, Gil 13"));
  EXPECT_EQ(course.problems[0].submissions.size(), 1U);
  EXPECT_THAT(read({"class/other"}), testing::Each(HasSubstr("CHECK")));
}

TEST_F(ReadCourse, MoodlesGroupColumnServesBothOfItsNamings) {
  use_roster(
      "Identifier,Full name,Status,Group,Grade,Last modified (grade)\n"
      "Participant 1,Ann A,Submitted,Red_1,,-\nParticipant 2,Bo B,Submitted,Red_1,,-\n"
      "Participant 3,Cy C,No submission,Blue,,-\nParticipant 4,Di D,Submitted,Default group,,-\n");
  write({{"new/Red 1_3_assignsubmission_file/sum.py", ""},
         {"old/Red_1-Bo B_2_assignsubmission_file_/sum.py", ""}});
  for (const char* const download : {"class/new", "class/old"}) {
    EXPECT_THAT(read({download}), ElementsAre("Ann A 1 sum=sum.py", "Bo B 2 sum=sum.py", "Cy C 3",
                                              HasSubstr("Di D 4 CHECK")));
  }
}

TEST_F(ReadCourse, AGroupIsATeamOnlyIfAHandInIsNamedAfterIt) {
  use_roster("name,group\nAnn,1\nBo,1\nCy,1\nDi,Red\nEd,Red\n");
  write({{"lab/ann/sum.py", ""},
         {"lab/bo/sum.py", ""},
         {"lab/di/sum.py", ""},
         {"teams/hw-group-1/sum.py", ""},
         {"teams/hw-red/sum.py", ""},
         {"teams/hw-ed/max.py", ""}});
  EXPECT_THAT(read({"class/lab"}), ElementsAre("Ann sum=sum.py", "Bo sum=sum.py", "Cy",
                                               "Di sum=sum.py", HasSubstr("Ed CHECK (another of")));
  EXPECT_THAT(read({"class/teams"}),
              ElementsAre("Ann sum=sum.py", "Bo sum=sum.py", "Cy sum=sum.py", "Di sum=sum.py",
                          HasSubstr("Ed max=max.py CHECK")));
}

TEST_F(ReadCourse, APairsFolderCostsNeitherAMark) {
  use_roster("name,username\nAnn A,annie\nBo B,bo\nCy C,cy\n");
  write({{"annie-bo/sum.py", ""}, {"cy/sum.py", ""}});
  EXPECT_THAT(read()[1], HasSubstr("Bo B bo CHECK"));
}

TEST_F(ReadCourse, ASecondRepositoryLeavesTheFirstInDoubtUnlessItIsAnothers) {
  write({{"lab1-idal/sum.py", ""}, {"lab1-idal-1/sum.py", "1"}, {"lab1-ben/sum.py", ""}});
  EXPECT_THAT(read(), ElementsAre("ben sum=sum.py", HasSubstr("idal sum=sum.py RIVAL RIVAL"),
                                  HasSubstr("idal-1 sum=sum.py RIVAL RIVAL")));
  use_roster("id,username\n1,ben\n2,idal\n");
  EXPECT_THAT(read(), ElementsAre("1 1 sum=sum.py", HasSubstr("2 2 sum=sum.py RIVAL RIVAL CHECK"),
                                  HasSubstr("idal-1 sum=sum.py RIVAL RIVAL CHECK")));
  use_roster("username\nben\nidal\nidal-1\n");
  EXPECT_THAT(read(), ElementsAre("ben ben sum=sum.py", "idal idal sum=sum.py",
                                  "idal-1 idal-1 sum=sum.py"));
}

TEST_F(ReadCourse, ASecondHandInMayStartOrEndWithAnything) {
  for (const std::string name : {"ana", "new-ana", "bo", "bo2", "s1", "s10"})
    write({{name + "/sum.py", ""}});
  const auto noted = HasSubstr("RIVAL");
  EXPECT_THAT(read(), ElementsAre(noted, noted, noted, noted, "s1 sum=sum.py", "s10 sum=sum.py"));
}

TEST_F(ReadCourse, ALabSessionsFolderOrAStrayOneEarnsNobodyAMark) {
  use_roster("name,group\nAnn,Monday\nBo,Friday\nCy Dunn,B\nDi,B\nEd,Monday\n");
  write({{"one/B/Cy Dunn/sum.py", ""},
         {"one/Friday/sum.py", ""},
         {"two/guest-monday/sum.py", ""},
         {"two/bo/sum.py", ""}});
  EXPECT_THAT(read({"class/one"})[3], HasSubstr("Di CHECK"));
  EXPECT_THAT(read({"class/two"})[0], HasSubstr("Ann CHECK"));
}

TEST_F(ReadCourse, AMemberOfTwoTeamsIsInDoubt) {
  use_roster("name,id,team\nAna,1,Red\nBo,2,Red\nAna,1,Blue\nCy,3,Blue\n");
  write({{"Red/sum.py", ""}, {"Blue/sum.py", ""}});
  EXPECT_THAT(read(), ElementsAre(HasSubstr("Ana 1 CHECK"), "Bo 2 sum=sum.py", "Cy 3 sum=sum.py"));
}

TEST_F(ReadCourse, TeamsMayDifferOnlyInTheirSigns) {
  use_roster("name,team\nLi Na,C++\nJo Park,C#\nAl Roy,A+\nEd Ek,A-\n");
  write({{"C++/sum.py", ""}, {"C++/Li Na.md", ""}, {"A/sum.py", ""}});
  EXPECT_THAT(read(), ElementsAre(HasSubstr("Li Na sum=sum.py"), HasSubstr("Jo Park CHECK"),
                                  HasSubstr("Al Roy CHECK"), HasSubstr("Ed Ek CHECK"),
                                  HasSubstr("A sum=sum.py CHECK")));
}

}  // namespace
}  // namespace judge

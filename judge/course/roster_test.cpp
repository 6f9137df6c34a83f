#include "judge/course/testing.h"

namespace judge {
namespace {

TEST_F(ReadCourse, ReadsARosterAsSpreadsheetsSaveIt) {
  using namespace std::string_literals;
  for (const std::string& text :
       {"\xEF\xBB\xBFName,ID\r\nZoé B,7"s, "Class list;\n\nID;First name;Surname\n;;\n7; Zoé ;B\n"s,
        "sep=;\n\"NAME\";\"id\"\n\"Zo\xE9 B\";\"7\";\n"s, "name,surname,id\nZoé,B,7.0\n"s,
        "\xFF\xFEi\0d\0\t\0n\0a\0m\0e\0\n\0\x37\0\t\0Z\0o\0\xE9\0 \0B\0"s}) {
    use_roster(text);
    ASSERT_EQ(request.roster.entries.size(), 1U) << text;
    EXPECT_EQ(request.roster.entries[0].name + " " + request.roster.entries[0].id, "Zoé B 7")
        << text;
  }
}

TEST_F(ReadCourse, RefusesARosterThatIsNone) {
  const std::map<std::string, std::string> faults{
      {"a,b\n1,2\n", "no column that names"},    {"name\n", "lists no student"},
      {"name,id\nSilva, Ana,1\n", "more cells"}, {"name,id\nA,1\nB,1\n", "same id as A"},
      {"name,id\n\"A,1\nB,2\n", "never closed"}, {"PK\3\4", "save it as CSV"}};
  for (const auto& fault : faults)
    EXPECT_THAT(error_from([&] { use_roster(fault.first); }), HasSubstr(fault.second));
}

TEST_F(ReadCourse, ARostersNamesComeOutWhole) {
  const std::map<std::string, std::string> names{
      {"Name,Surname\nLina,Lin\n", "Lina Lin"},
      {"Name,Surname\nMartin,Martin\n", "Martin Martin"},
      {"Name,Surname\nLina Lin,Lin\n", "Lina Lin"},
      {"Student,First name,Last name\n4711,Ana,Silva\n", "Ana Silva"},
      {"First name,Middle name,Last name\nAna,Maria,Silva\n", "Ana Maria Silva"},
      {"Name;Vorname;Matrikelnummer\nMüller;Jan;7\n", "Jan Müller"},
      {"Nom;Prénom;Email\nDubois;Chloé;c@example.org\n", "Chloé Dubois"},
      {"Nombre,Apellidos\nLuis,García Paz\n", "Luis García Paz"}};
  for (const auto& [text, name] : names) {
    use_roster(text);
    EXPECT_EQ(request.roster.entries.at(0).name, name) << text;
  }
}

TEST_F(ReadCourse, ARosterInAnotherLanguageIsNeverHalfRead) {
  const std::map<std::string, std::string> faults{
      {"ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Zuletzt geändert (Bewertung)\n"
       "Teilnehmer/in101,Jan Müller,j@example.org,Abgegeben,,-\n",
       "Switch Moodle to English"},
      {"ID,Name,Email,Status,Note,Geändert\nDeltagare 1,Jan M,j@example.org,,,\"2 Jan 2027, "
       "9:00\"\n",
       "Switch Moodle to English"},
      {"Identifier,Full name,Grade\nParticipant 1,Jan M,\n", "keep all its columns"},
      {"Etunimi,Sukunimi,Email\nAino,Aho,a@example.org\n", "\"Etunimi\" may hold names"}};
  for (const auto& fault : faults)
    EXPECT_THAT(error_from([&] { use_roster(fault.first); }), HasSubstr(fault.second));
}

}  // namespace
}  // namespace judge

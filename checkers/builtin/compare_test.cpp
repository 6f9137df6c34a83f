#include "checkers/builtin/compare.h"

#include <sys/socket.h>

#include <system_error>

#include "checkers/builtin/token_stream.h"
#include "checkers/testing.h"

namespace judge {
namespace {

const Flags nine_digits = {"float_tolerance", "1e-9"};
constexpr std::size_t buffer_size = TokenStream::piece_size;

TEST(Compare, IgnoresCaseAndSpacingByDefault) {
  EXPECT_TRUE(compare_texts("Yes 1\n", " \tyES\r\n\v\f1").accepted);
  EXPECT_TRUE(compare_texts("", "\n").accepted);
  EXPECT_FALSE(compare_texts("Yes", "yes", {"case_sensitive"}).accepted);
  EXPECT_FALSE(compare_texts("é", "É").accepted);
}

TEST(Compare, NumbersAreStringsWithoutATolerance) {
  const Comparison comparison = compare_texts("3.0", "3");
  EXPECT_EQ(comparison.message, R"(line 1: expected "3.0", got "3": the tokens differ)");
  EXPECT_EQ(comparison.worst_error, 0);
}

TEST(Compare, SpacingCountsOnRequest) {
  const Flags strict = {"space_change_sensitive"};
  EXPECT_TRUE(compare_texts(" a \n", " A \n", strict).accepted);
  EXPECT_FALSE(compare_texts("a", " a", strict).accepted);
  EXPECT_FALSE(compare_texts("a\n", "a", strict).accepted);
  EXPECT_EQ(compare_texts("a\nb\n", "a\nb \n", strict).message,
            "line 2: expected a line end, got a space: the whitespace differs");
}

TEST(Compare, ExactLinesForgiveOnlyCarriageReturnsAndTheLastLineEnd) {
  const Flags exact = {"exact_lines"};
  for (const std::string& output : Flags{"1 2\n3", "1 2\r\r\n3\r", "1 2\n3\n"})
    EXPECT_TRUE(compare_texts("1 2\n3\n", output, exact).accepted) << output;
  for (const std::string& output : Flags{"1 2 \n3\n", "1 2\n3\n\n", "1 2\n3\n\r", "1\t2\n3\n"})
    EXPECT_FALSE(compare_texts("1 2\n3\n", output, exact).accepted) << output;
  EXPECT_FALSE(compare_texts("", "\n", exact).accepted);
}

TEST(Compare, TrimmedLinesAlsoForgiveSpacesAtTheirEndsAndEmptyLastLines) {
  const Flags trimmed = {"trimmed_lines"};
  for (const std::string& output : Flags{"1 2 \t\r\n \n3", "1 2\n\n3 \n\r\n\n"})
    EXPECT_TRUE(compare_texts("1 2\n\n3\n", output, trimmed).accepted) << output;
  for (const std::string& output : Flags{"1  2\n\n3", " 1 2\n\n3", "1 2\n3", "1 2\n\n3\n \n"})
    EXPECT_FALSE(compare_texts("1 2\n\n3\n", output, trimmed).accepted) << output;
  EXPECT_TRUE(compare_texts("", "\n", trimmed).accepted);
}

TEST(Compare, ADifferenceInALinesSpacingHasItsPlace) {
  EXPECT_EQ(compare_texts("1\n2\n", "1 \n 2\n", {"trimmed_lines"}).message,
            R"(line 2: expected "2", got a space: the whitespace differs)");
}

TEST(Compare, AnySpellingOfTheNumberIsAccepted) {
  const std::string zeros(400, '0');
  for (const std::string& output : Flags{"3e0", "+3", "3.", ".3E+1", "003", "3.0\r\n", "3.0",
                                         "3." + zeros, "3." + zeros + "7"}) {
    EXPECT_TRUE(compare_texts("3.0\n", output, nine_digits).accepted) << output;
  }
}

TEST(Compare, WhatOnlyLooksLikeANumberIsWrong) {
  for (const std::string& output : Flags{"nan", "inf", "-inf", "0x3", "0_3", "3.0abc", "3,0", "3e",
                                         "3e+", "+-3", "++3", ".", "+", "e3", "3.0.", "3e0.0"}) {
    EXPECT_EQ(compare_texts("3.0\n", output, nine_digits).message,
              R"(line 1: expected "3.0", got ")" + output + "\": not a number");
  }
  EXPECT_EQ(compare_texts("3.0\n", std::string("3.0") + '\0' + "x", nine_digits).message,
            R"(line 1: expected "3.0", got "3.0\x00x": not a number)");
}

TEST(Compare, AnInfiniteAnswerIsAString) {
  EXPECT_FALSE(compare_texts("inf", "0", nine_digits).accepted);
  EXPECT_FALSE(compare_texts("inf", "1e999", nine_digits).accepted);
  EXPECT_TRUE(compare_texts("inf", "INF", nine_digits).accepted);
}

TEST(Compare, TokenCountsMustMatch) {
  EXPECT_EQ(compare_texts("3.0", "3.0 4", nine_digits).message,
            R"(line 1: expected the end of the output, got "4": extra output)");
  EXPECT_EQ(compare_texts("3.0", "", nine_digits).message,
            R"(line 1: expected "3.0", got the end of the output: the output is too short)");
}

TEST(Compare, AMismatchHasBothLinesAndTheError) {
  const Comparison comparison = compare_texts("1\n2\n", "1\n\n\n2.5\n", nine_digits);
  EXPECT_FALSE(comparison.accepted);
  EXPECT_EQ(comparison.answer_line, 2U);
  EXPECT_EQ(comparison.output_line, 4U);
  EXPECT_EQ(comparison.message, R"(line 4 (answer line 2): expected "2", got "2.5": )"
                                "the error 0.25 exceeds the tolerance 1e-9");
}

TEST(Compare, OnlyTheAnswerMayStartWithAByteOrderMark) {
  EXPECT_TRUE(compare_texts("\xef\xbb\xbfyes\r\n", "yes\n").accepted);
  EXPECT_EQ(compare_texts("yes", "\xef\xbb\xbfyes").message,
            R"(line 1: expected "yes", got "\xef\xbb\xbfyes": the tokens differ)");
}

TEST(Compare, MessagesEscapeControlAndInvalidBytes) {
  EXPECT_EQ(compare_texts("é", "\x1b[m\xff\xc0\x80\xc3").message,
            R"(line 1: expected "é", got "\x1b[m\xff\xc0\x80\xc3": the tokens differ)");
}

TEST(Compare, MessagesShowTheDifferenceInWholeCharacters) {
  for (const std::size_t count : {std::size_t{100}, buffer_size / 3 - 1, buffer_size / 3 + 1}) {
    std::string euros;
    for (std::size_t i = 0; i < count; ++i) euros += "€";
    const std::string tail = euros.substr(0, 90);
    const std::string message =
        compare_texts((euros + 'A').append(tail), (euros + 'B').append(tail)).message;
    EXPECT_LT(message.size(), 160U);
    EXPECT_NE(message.find("A€"), std::string::npos) << message;
    EXPECT_NE(message.find("B€"), std::string::npos) << message;
    EXPECT_EQ(message.find('\\'), std::string::npos) << message;
  }
}

TEST(Compare, TokensMayCrossTheEndOfTheBuffer) {
  for (std::size_t padding = buffer_size - 12; padding <= buffer_size + 1; ++padding) {
    const std::string lines(padding, '\n');
    EXPECT_TRUE(compare_texts("word 1.25", lines + "word 125e-2", nine_digits).accepted);
    EXPECT_EQ(compare_texts("word 1.25", lines + "word 1.26").output_line, padding + 1);
  }
}

TEST(Compare, TokensMayBeLongerThanTheBuffer) {
  for (const std::size_t size : {buffer_size - 1, buffer_size, buffer_size + 1, 3 * buffer_size}) {
    const std::string token(size, 'a');
    EXPECT_TRUE(compare_texts(token + " b", " " + std::string(size, 'A') + "\nb").accepted);
    EXPECT_FALSE(compare_texts(token, token + "a").accepted);
    EXPECT_FALSE(compare_texts(token + "b", token + " b").accepted);
    EXPECT_FALSE(compare_texts(token + " b", token + "b", nine_digits).accepted);
    EXPECT_TRUE(compare_texts("1 b", std::string(size - 1, '0') + "1 b", nine_digits).accepted);
  }
}

TEST(Compare, ReadsMayDeliverOneByteAtATime) {
  int ends[2];
  ASSERT_EQ(socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends), 0);
  for (const char byte : std::string("\xef\xbb\xbf 12.5 ok")) {
    ASSERT_EQ(write(ends[1], &byte, 1), 1);
  }
  close(ends[1]);
  EXPECT_TRUE(compare(ends[0], MemoryFile("12.5 OK").fd(), {}).accepted);
  close(ends[0]);
}

TEST(Compare, StartsAtTheCurrentPosition) {
  const MemoryFile output("skipped 7");
  ASSERT_EQ(lseek(output.fd(), 7, SEEK_SET), 7);
  EXPECT_TRUE(compare(MemoryFile("7").fd(), output.fd(), {}).accepted);
}

TEST(Compare, AFailedReadIsNoVerdict) {
  EXPECT_THROW(compare(MemoryFile("1").fd(), -1, {}), std::system_error);
}

}  // namespace
}  // namespace judge

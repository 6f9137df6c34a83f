#pragma once

#include "judge/problem/statement/samples.h"

namespace judge {

// A statement's LaTeX in one piece: with the files that it takes in, and without its comments and
// whatever else is hidden from contestants.
struct LatexText {
  std::string text;
  std::vector<SourcePlace> places{};  // Of each line.
  std::set<fs::path> files{};

  SourcePlace place_of(std::size_t line) const {
    return places.at(std::min(line, places.size() - 1));
  }
};

// A file that is missing, too large or outside the problem is a UsageError.
LatexText gather_latex(const Problem& problem, const Translation& translation,
                       bool takes_in_files = true);

// The text for pandoc, line for line, with its names filled in and its figures numbered.
struct MarkedLatex {
  LatexText source;
  std::vector<SampleFiles> samples{};  // If it gives its own.
};

MarkedLatex marked_latex(LatexText source, Reading& reading);

// Its blocks, as `read_html` gives them. Only its title is an h1.
Elements read_latex(const LatexText& marked, Reading& reading);

}  // namespace judge

#pragma once

#include <functional>

#include "judge/model/problem.h"
#include "judge/model/suite.h"

// What contestants get beside the statement. A file is in it only because the problem says that it
// is public, or because no solution can do without it.
namespace judge {

// Hears of a file that is left out, and why.
using KitOmission = std::function<void(const fs::path& file, const std::string& cause)>;

// The kit without its tests, by the names in it: the attachments, stubs that are declared public,
// and those of the stubs' headers that the jury's right solutions include.
std::map<std::string, fs::path> public_files(const Problem& problem, const KitOmission& omit);

// One of those, with any constants that its format fills in.
DataFile kit_file(const Problem& problem, const fs::path& file);

// The files that the statement shows of the samples, by their names in the kit.
std::map<std::string, DataFile> public_samples(const Problem& problem, const Suite& suite);

// The public files and samples, and inputs/ if the outputs are handed in.
std::map<std::string, DataFile> kit_of(
    const Problem& problem, const Suite& suite,
    const KitOmission& omit = [](const fs::path&, const std::string&) {});

// The bytes of a zip. The same kit gives the same bytes.
std::string zip_of(const std::map<std::string, DataFile>& kit);

}  // namespace judge

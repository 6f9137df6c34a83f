#pragma once

#include "judge/serve/visit.h"

// What the server's pages share. Their templates are in report/page/site.
namespace judge {

// The template of that name, inside the frame. The data has a "heading".
HttpResponse site_page(const Visit& visit, std::string_view name, PageData data);

// It is in their addresses, so that a browser may keep them for good.
const std::string& version_of_static_files();

// For time.html, or false.
PageData time_data(const RoundState& state, std::optional<Instant> time);

// "queued", "judging" or "done".
std::string_view status_of(const RoundEntry& entry);

// For cell.html.
PageData cell_data(const ContestStanding::Cell& cell, bool is_icpc, double max_score);

// A row of entries.html.
PageData entry_data(const RoundState& state, const RoundEntry& entry);

// Its result, for outcome.html. If a sample lacks its diagnosis, this asks for one.
PageData outcome_data(const Visit& visit, const RoundEntry& entry);

}  // namespace judge

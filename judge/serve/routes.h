#pragma once

#include <span>

#include "judge/serve/http.h"

namespace judge {

struct Visit;

enum class Access { anyone, signed_in, organiser };

// The changes after which an open page is out of date.
enum class Watches { nothing, own_work, scores, everything };

struct Route {
  std::string_view method;
  std::string_view path;  // A "*" stands for one part.
  Access access;
  HttpResponse (*answer)(const Visit&);
  Watches watches = Watches::nothing;
};

// All that the server answers.
std::span<const Route> all_routes();

// contestant_api.cpp
HttpResponse sign_in(const Visit& visit);
HttpResponse sign_out(const Visit& visit);
HttpResponse list_problems(const Visit& visit);
HttpResponse take_submission(const Visit& visit);
HttpResponse describe_submission(const Visit& visit);
HttpResponse describe_scoreboard(const Visit& visit);

// organiser_api.cpp
HttpResponse add_people(const Visit& visit);
HttpResponse replace_code(const Visit& visit);
HttpResponse announce(const Visit& visit);
HttpResponse start_rejudging(const Visit& visit);
HttpResponse change_scoreboard(const Visit& visit);
HttpResponse change_times(const Visit& visit);

// contestant_pages.cpp
HttpResponse sign_in_page(const Visit& visit);
HttpResponse home_page(const Visit& visit);
HttpResponse problem_page(const Visit& visit);
HttpResponse submissions_page(const Visit& visit);
HttpResponse submission_page(const Visit& visit);
HttpResponse scoreboard_page(const Visit& visit);

// organiser_pages.cpp
HttpResponse organiser_page(const Visit& visit);
HttpResponse people_page(const Visit& visit);
HttpResponse rejudging_page(const Visit& visit);

// downloads.cpp
HttpResponse download_static_file(const Visit& visit);
HttpResponse download_kit(const Visit& visit);
HttpResponse download_statement(const Visit& visit);
HttpResponse download_source(const Visit& visit);
HttpResponse download_accounts(const Visit& visit);
HttpResponse download_marks(const Visit& visit);
HttpResponse download_sources(const Visit& visit);

}  // namespace judge

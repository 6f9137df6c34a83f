#include "judge/serve/routes.h"

namespace judge {

std::span<const Route> all_routes() {
  using enum Access;
  static const std::vector<Route> routes{
      {"GET", "/static/*", anyone, download_static_file},
      {"GET", "/sign-in", anyone, sign_in_page},
      {"POST", "/api/sign-in", anyone, sign_in},
      {"POST", "/api/sign-out", anyone, sign_out},

      {"GET", "/", signed_in, home_page, Watches::own_work},
      {"GET", "/problems/*", signed_in, problem_page, Watches::own_work},
      {"GET", "/problems/*/kit.zip", signed_in, download_kit},
      {"GET", "/problems/*/statement.pdf", signed_in, download_statement},
      {"GET", "/submissions", signed_in, submissions_page, Watches::own_work},
      {"GET", "/submissions/*", signed_in, submission_page, Watches::own_work},
      {"GET", "/submissions/*/source", signed_in, download_source},
      {"GET", "/scoreboard", signed_in, scoreboard_page, Watches::scores},
      {"GET", "/api/problems", signed_in, list_problems},
      {"POST", "/api/submissions", signed_in, take_submission},
      {"GET", "/api/submissions/*", signed_in, describe_submission},
      {"GET", "/api/scoreboard", signed_in, describe_scoreboard},

      {"GET", "/organiser", organiser, organiser_page, Watches::everything},
      {"GET", "/people", organiser, people_page, Watches::everything},
      {"GET", "/rejudgings/*", organiser, rejudging_page, Watches::everything},
      {"GET", "/accounts.csv", organiser, download_accounts},
      {"GET", "/marks.csv", organiser, download_marks},
      {"GET", "/sources.zip", organiser, download_sources},
      {"POST", "/api/people", organiser, add_people},
      {"POST", "/api/people/*/code", organiser, replace_code},
      {"POST", "/api/announcements", organiser, announce},
      {"POST", "/api/rejudgings", organiser, start_rejudging},
      {"POST", "/api/scoreboard", organiser, change_scoreboard},
      {"POST", "/api/times", organiser, change_times},
  };
  return routes;
}

}  // namespace judge

#include "judge/serve/site.h"

#include <fmt/format.h>

#include "judge/report/gradebook/authors_view.h"
#include "judge/serve/page_parts.h"

namespace judge {
namespace {

// Proxies and browsers end a request that is silent for much longer.
constexpr std::chrono::milliseconds longest_wait{25'000};

// What the "*" stands for, if the path fits.
std::optional<std::string> argument_in(std::string_view path, std::string_view pattern) {
  const std::size_t star = pattern.find('*');
  if (star == std::string_view::npos) return path == pattern ? std::optional("") : std::nullopt;
  if (path.size() < pattern.size() || !path.starts_with(pattern.substr(0, star)) ||
      !path.ends_with(pattern.substr(star + 1)))
    return std::nullopt;
  const std::string_view part = path.substr(star, path.size() - pattern.size() + 1);
  if (part.find('/') != std::string_view::npos) return std::nullopt;
  return std::string(part);
}

const Route& route_for(Visit& visit) {
  const std::string method = visit.request.method == "HEAD" ? "GET" : visit.request.method;
  bool has_path = false;
  for (const Route& route : all_routes()) {
    const std::optional<std::string> argument = argument_in(visit.request.path, route.path);
    has_path |= argument.has_value();
    if (!argument || route.method != method) continue;
    visit.argument = *argument;
    return route;
  }
  if (has_path) throw HttpError(HttpStatus::method_not_allowed, "That takes another method.");
  throw HttpError(HttpStatus::not_found, "There is no such page.");
}

// The last change that a page shows, and the stage of the round.
std::pair<std::uint64_t, int> version_for(const RoundState& state, Watches watches,
                                          std::size_t person) {
  std::uint64_t change = state.last_change_for_all;
  // The organiser's lists have everybody's work.
  if (watches == Watches::everything || (watches == Watches::own_work && person == the_organiser)) {
    change = state.last_change;
  } else if (watches == Watches::scores) {
    change = state.last_change_of_board();
  } else if (const auto own = state.last_change_for.find(person);
             own != state.last_change_for.end()) {
    change = std::max(change, own->second);
  }
  return {change, state.schedule().stage(now())};
}

// An empty answer, which waits until there is reason to ask again.
HttpResponse wait_for_change(const Visit& visit, Watches watches,
                             std::pair<std::uint64_t, int> version) {
  const Instant time = now();
  const std::optional<Instant> next =
      visit.round.read([&](const RoundState& state) { return state.schedule().next_change(time); });
  return {.status = HttpStatus::no_content,
          .hold = std::min(longest_wait, next.value_or(Instant::max()) - time),
          .is_released = [&round = visit.round, watches, person = visit.person.value(), version] {
            return round.read([&](const RoundState& state) {
              return version_for(state, watches, person) != version;
            });
          }};
}

bool wants_json(const HttpRequest& request) { return request.path.starts_with("/api/"); }

}  // namespace

Visit Site::visit_of(const HttpRequest& request) {
  Visit visit{round_, gate_, scoreboards_, request};
  if (const std::optional<std::string> token = gate_.token_in(request))
    visit.person = round_.read([&](const RoundState& state) { return state.person_with(*token); });
  return visit;
}

HttpHandler::Allowance Site::allowance(const HttpRequest& request) {
  const std::optional<std::size_t> person = visit_of(request).person;
  // A stranger who sends a usual program should hear that the code is wrong.
  if (!person) return {64 * kibibyte};
  const bool takes_outputs = round_.read([](const RoundState& state) {
    return std::ranges::any_of(
        state.problems, [](const auto& served) { return served->suite.task.is_output_only(); });
  });
  return {static_cast<std::size_t>((takes_outputs ? 64 : 8) * mebibyte), std::to_string(*person)};
}

HttpResponse Site::route(Visit& visit) {
  gate_.check(visit.request);
  const Route& route = route_for(visit);
  if (route.access != Access::anyone && !visit.person)
    throw HttpError(HttpStatus::unauthorized, "This needs a valid access code. Sign in again.");
  if (route.access == Access::organiser && !visit.is_organiser())
    throw HttpError(HttpStatus::forbidden, "This is for the organiser.");
  if (route.watches != Watches::nothing) {
    const auto version = round_.read(
        [&](const RoundState& state) { return version_for(state, route.watches, *visit.person); });
    visit.version = fmt::format("{}.{}.{}", *visit.person, version.first, version.second);
    if (visit.version == visit.request.header("judge-version"))
      return wait_for_change(visit, route.watches, version);
  }
  return route.answer(visit);
}

HttpResponse Site::answer(const HttpRequest& request) {
  Visit visit = visit_of(request);
  const auto fail = [&](HttpStatus status, const std::string& message) {
    return finished(visit, explain(visit, {status, message}));
  };
  const auto confess = [&](HttpStatus status, const std::exception& error, const char* message) {
    round_.engine().progress.warn(fmt::format("{}: {}", request.path, error.what()));
    return fail(status, visit.is_organiser() ? error.what() : message);
  };
  try {
    return finished(visit, route(visit));
  } catch (const HttpError& error) {
    return fail(error.status, error.what());
  } catch (const UsageError& error) {
    return fail(HttpStatus::bad_request, error.what());
  } catch (const DataError& error) {
    return fail(HttpStatus::conflict, error.what());
  } catch (const DatabaseError& error) {
    return confess(HttpStatus::cannot_store, error,
                   "The server could not store this. Tell the organiser, and send it again.");
  } catch (const std::exception& error) {
    return confess(HttpStatus::our_failure, error, "The server failed. Tell the organiser.");
  } catch (const Interrupted&) {
    return fail(HttpStatus::our_failure, "The server is stopping.");
  }
}

HttpResponse Site::refusal(const HttpRequest& request, const HttpError& error) {
  const Visit visit = visit_of(request);
  return finished(visit, explain(visit, error));
}

HttpResponse Site::explain(const Visit& visit, const HttpError& error) const {
  HttpResponse response;
  if (wants_json(visit.request)) {
    response = json_response({{"error", error.what()}});
  } else if (error.status == HttpStatus::unauthorized) {
    response = sign_in_page(visit);
    // For a newcomer, the front page is no failure.
    if (visit.request.path == "/" && !gate_.token_in(visit.request)) return response;
  } else if (error.status == HttpStatus::not_found || error.status == HttpStatus::forbidden) {
    response = site_page(visit, "error", {{"heading", error.what()}});
  } else {
    response = {.type = "text/plain; charset=utf-8", .body = error.what()};
  }
  response.status = error.status;
  if (error.status == HttpStatus::unauthorized)
    response.headers.emplace_back("WWW-Authenticate", "Bearer");
  return response;
}

HttpResponse Site::finished(const Visit& visit, HttpResponse response) {
  const auto time = RateLimit::Clock::now();
  const std::string address = gate_.address_of(visit.request);
  std::chrono::milliseconds delay =
      requests_.delay_for(visit.person ? std::to_string(*visit.person) : "@" + address, time);
  const bool has_wrong_token = !visit.person && gate_.token_in(visit.request);
  if (has_wrong_token ||
      (visit.request.method == "POST" && response.status == HttpStatus::unauthorized))
    delay = std::max(delay, guesses_.delay_for(address, time));
  if (!response.is_released) response.hold = delay;
  if (has_wrong_token && response.status == HttpStatus::unauthorized)
    response.headers.push_back(gate_.cookie_for(""));

  if (!visit.is_organiser())
    response.body = without_cache_paths(response.body, round_.engine().cache.folder().native());
  if (response.type.starts_with("text/html"))
    response.headers.emplace_back(
        "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'");
  const bool is_static =
      visit.request.path.starts_with("/static/") && response.status == HttpStatus::ok;
  response.headers.insert(
      response.headers.end(),
      {{"Cache-Control", is_static ? "max-age=31536000, immutable" : "no-store"},
       {"Cross-Origin-Resource-Policy", "same-origin"},
       {"Referrer-Policy", "same-origin"},
       {"X-Content-Type-Options", "nosniff"}});
  return response;
}

}  // namespace judge

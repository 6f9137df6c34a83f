#pragma once

#include "judge/serve/rate_limit.h"
#include "judge/serve/routes.h"
#include "judge/serve/visit.h"

namespace judge {

// Takes each request through the gate to its route, and turns failures into answers.
class Site : public HttpHandler {
 public:
  Site(Round& round, const Gate& gate) : round_(round), gate_(gate) {}

  Allowance allowance(const HttpRequest& request) override;
  HttpResponse answer(const HttpRequest& request) override;
  HttpResponse refusal(const HttpRequest& request, const HttpError& error) override;

 private:
  Visit visit_of(const HttpRequest& request);
  HttpResponse route(Visit& visit);
  HttpResponse explain(const Visit& visit, const HttpError& error) const;
  HttpResponse finished(const Visit& visit, HttpResponse response);

  Round& round_;
  const Gate& gate_;
  Scoreboards scoreboards_;
  RateLimit requests_{std::chrono::milliseconds(5), 2000};
  RateLimit guesses_{std::chrono::milliseconds(1000), 10};
};

}  // namespace judge

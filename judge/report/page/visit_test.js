// Uses the report in the frame beside it as a reader would, and writes down what it saw.
// html_test.cpp supplies the results and checks the answers.

function visit(page) {
  const all = (selector) => [...page.querySelectorAll(selector)];
  const one = (selector) => page.querySelector(selector);
  const texts = (selector) => all(selector).map((node) => node.textContent);
  const press = (key) =>
    page.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const enter = (selector, value, event) => {
    one(selector).value = value;
    one(selector).dispatchEvent(new Event(event));
  };
  const seen = {};

  seen.styled = getComputedStyle(one("nav")).position;
  seen.firstPage = one("#range").textContent;
  one("#next").click();
  seen.secondPage = one("#range").textContent;
  seen.lastScores = texts("#scoreboard tbody td:nth-child(7)").slice(-3).join(", ");

  enter("#filter", "CE", "input");
  one("#scoreboard button").click();
  seen.compileError = texts("dialog[open] pre").join();
  one("#close").click();

  enter("#filter", "", "input");
  enter("#problem", texts("option")[1], "change");
  seen.title = one("h1").textContent;
  seen.name = one("#scoreboard button").title;
  seen.dots = String(all("#plot circle").length);
  one("#grid .WA").click();
  seen.clicked = one("dialog[open] .actual pre").textContent;
  one("#close").click();

  one("#grid td").focus();
  ["End", "ArrowLeft", "ArrowRight", "Enter"].forEach(press);
  seen.typed = one("dialog[open] .expected pre").textContent;
  seen.injected = String(all("img").length);
  return seen;
}

window.onload = () => {
  let seen;
  try {
    seen = visit(document.querySelector("iframe").contentDocument);
  } catch (error) {
    seen = { error: error.stack };
  }
  const escaped = (letter) => `\\u00${letter.charCodeAt(0).toString(16)}`;
  document.body.textContent = JSON.stringify(seen).replace(/[<>&]/g, escaped);
};

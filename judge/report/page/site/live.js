// An open page asks for itself with the version that it has. The server answers once there is
// another, and the parts marked data-live are replaced.

const liveParts = [...document.querySelectorAll("[data-live]")];
const lastMarkup = new Map(liveParts.map((part) => [part, part.innerHTML]));
let asking = new AbortController();

function decorate() {
  showTimes();
  document.querySelector(`[data-row="${document.body.dataset.person}"]`)?.parentNode.classList.add("own");
}

// The keyboard's place, what is open and how far it is scrolled all stay.
function replacePart(part, markup) {
  const controls = () => [...part.querySelectorAll("a, button, summary, [tabindex]")];
  const nameOf = (node) => node.id || node.getAttribute("href") || node.textContent;
  const focused = part.contains(document.activeElement) && nameOf(document.activeElement);
  const opened = [...part.querySelectorAll("details[id][open]")].map((node) => node.id);
  const scrolled = [...part.querySelectorAll(".scrolls")].map((node) => node.scrollLeft);
  part.innerHTML = markup;
  lastMarkup.set(part, markup);
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  part.querySelectorAll(".scrolls").forEach((node, i) => (node.scrollLeft = scrolled[i] ?? 0));
  if (focused) controls().find((node) => nameOf(node) === focused)?.focus({ preventScroll: true });
}

function takeUpdate(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  if (page.body.dataset.person !== document.body.dataset.person) return location.reload();
  document.body.dataset.version = page.body.dataset.version;
  setClock(page);
  for (const part of liveParts) {
    const markup = page.getElementById(part.id)?.innerHTML ?? "";
    if (markup !== lastMarkup.get(part)) replacePart(part, markup);
  }
  decorate();
}

// It ends early once the visitor has done something, whose effect they want to see.
function rest(milliseconds) {
  return new Promise((resolve) => {
    setTimeout(resolve, milliseconds);
    asking.signal.addEventListener("abort", resolve);
    if (asking.signal.aborted) resolve();
  });
}

function askAgain() {
  asking.abort();
}

async function askForUpdate() {
  const headers = { "Judge-Version": document.body.dataset.version };
  // Through the cache, a reload would wait behind this request for the same address.
  const response = await fetch(location.href, { headers, cache: "no-store", signal: asking.signal });
  if ([401, 403, 404].includes(response.status)) return location.reload();
  if (!response.ok) throw new Error(response.statusText);
  document.getElementById("offline").hidden = true;
  if (response.status === 204) return;
  takeUpdate(await response.text());
  // Everybody's verdicts change these pages.
  if (document.querySelector("#board, #entries, #alerts, #people, #moves")) await rest(2000);
}

async function stayLive() {
  for (;;) {
    asking = new AbortController();
    try {
      // A browser has six connections to a host, which tabs in the background must not use up.
      await (document.hidden ? rest(60000) : askForUpdate());
    } catch {
      if (asking.signal.aborted) continue;
      document.getElementById("offline").hidden = false;
      document.body.dataset.version = "lost";
      await rest(2000);
    }
  }
}

decorate();
document.addEventListener("visibilitychange", askAgain);
if (document.body.dataset.version) stayLive();


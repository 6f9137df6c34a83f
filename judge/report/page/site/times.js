// The server's scripts are joined into one module. Markup only ever comes from its templates.

// The server's clock decides, and this machine's may be wrong.
let clockError = 0;

function setClock(page) {
  clockError = Number(page.body.dataset.now) - Date.now();
}

function showTimeLeft() {
  for (const node of document.querySelectorAll("[data-until]")) {
    const left = Math.max(0, Math.ceil((node.dataset.until - Date.now() - clockError) / 1000));
    const days = Math.floor(left / 86400);
    const rest = new Date(left * 1000).toISOString().slice(11, 19).replace(/^0/, "");
    node.textContent = days > 0 ? `${days} d ${rest}` : rest;
  }
}

function showTimes() {
  for (const node of document.querySelectorAll("time[data-at]")) {
    const time = new Date(Number(node.dataset.at));
    const isToday = time.toDateString() === new Date().toDateString();
    node.dateTime = time.toISOString();
    node.textContent = time.toLocaleString([], isToday ? { timeStyle: "medium" } : { dateStyle: "medium", timeStyle: "short" });
  }
  showTimeLeft();
}

setClock(document);
setInterval(showTimeLeft, 250);


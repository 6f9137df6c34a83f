// Chooses a problem and a page of its submissions. Only that page is drawn, so thousands of
// submissions cost no more than a few dozen.

const rowsPerPage = 40;
const boards = JSON.parse(byId("data").textContent);
let firstShown = 0;

function chosenBoard() {
  return boards[byId("problem").selectedIndex];
}

function drawTotals(rows) {
  const scored = rows.filter((row) => row.rank && !row.passed);
  const partial = scored.filter((row) => row.share > 0).length;
  const totals = [
    ["AC", rows.filter((row) => row.passed).length, "passed"],
    ["partial", partial, "partial score"],
    ["WA", scored.length - partial, "failed"],
    ["JE", rows.filter((row) => !row.rank).length, "judge error"],
  ];
  byId("totals").replaceChildren(
    ...totals
      .filter(([, count]) => count > 0)
      .map(([kind, count, words]) => element("li", kind, element("b", "", count), words)),
  );
}

// Those of the strictest language are the problem's own.
function limitsText(rows) {
  const least = (field) => rows.reduce((low, row) => Math.min(low, row[field]), Infinity);
  return `${least("limitMs") / 1000} s · ${least("limitMib")} MiB`;
}

function drawHeader({ problem, rows }) {
  const facts = [countOf(rows.length, "submission"), countOf(problem.tests.length, "test")];
  facts.push(limitsText(rows));
  const levels = [...new Set(rows.map((row) => row.sandbox).filter(Boolean))];
  if (levels.length > 0) facts.push(`sandbox: ${levels.join(" and ")}`);
  document.title = `${problem.name} · judge`;
  byId("title").textContent = problem.name;
  byId("facts").textContent = facts.join(" · ");
  byId("notice").textContent = problem.notice;
  drawTotals(rows);
}

function matchesFilter(row) {
  const words = byId("filter").value.toLowerCase().split(" ");
  const text = `${row.name} ${row.language} ${row.verdict}`.toLowerCase();
  return words.every((word) => text.includes(word));
}

function showFrom(first) {
  const { problem, rows } = chosenBoard();
  const matching = rows.filter(matchesFilter);
  const shown = matching.slice(first, first + rowsPerPage);
  const end = first + shown.length;
  firstShown = first;
  byId("range").textContent = end ? `${first + 1}–${end} of ${matching.length}` : "No match";
  byId("previous").disabled = first === 0;
  byId("next").disabled = end === matching.length;
  byId("previous").hidden = byId("next").hidden = rows.length <= rowsPerPage;
  drawScoreboard(problem, shown);
  drawGrid(problem, shown);
  drawPlot(problem, shown);
}

function showProblem() {
  drawHeader(chosenBoard());
  showFrom(0);
}

byId("problem").append(...boards.map((board) => element("option", "", board.problem.name)));
byId("problem").hidden = boards.length < 2;
byId("problem").onchange = showProblem;
byId("filter").oninput = () => showFrom(0);
byId("previous").onclick = () => showFrom(firstShown - rowsPerPage);
byId("next").onclick = () => showFrom(firstShown + rowsPerPage);

if (boards.length > 0) {
  showProblem();
  document.querySelector("main").hidden = false;
}

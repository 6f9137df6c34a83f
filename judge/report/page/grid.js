// Submissions × tests. The whole grid is one stop for the Tab key, and arrows move within it.

function markOf({ verdict, close, credit }) {
  if (credit !== undefined) return { kind: "partial", letter: "p", meaning: "partly right" };
  if (close && verdict === "AC") {
    return { kind: "close", letter: "~", meaning: "just within the time limit" };
  }
  if (close && verdict === "TLE") {
    return { kind: "TLE", letter: "t", meaning: "just over the time limit" };
  }
  const letter = { AC: "", SKIP: "·" }[verdict] ?? verdict[0];
  return { kind: verdict, letter, meaning: verdictWords[verdict] };
}

// Runs of neighbouring tests that share a folder, such as "generated".
function foldersOf(problem) {
  const folders = [];
  problem.tests.forEach((test, index) => {
    const name = test.name.slice(0, Math.max(0, test.name.lastIndexOf("/")));
    if (folders.at(-1)?.name !== name) folders.push({ name, indices: [] });
    folders.at(-1).indices.push(index);
  });
  return folders;
}

function gridHeadings(folders) {
  const line = element("tr", "", element("th"));
  for (const folder of folders) {
    const heading = element("th", "", folder.name);
    heading.title = folder.name;
    heading.colSpan = folder.indices.length + 1;
    line.append(heading);
  }
  return line;
}

function gridCell(problem, row, index, usedMarks) {
  const test = testOf(row, index);
  const mark = markOf(test);
  usedMarks.set(mark.meaning, mark);
  const cell = element("td", `mark ${mark.kind}`, mark.letter);
  cell.title = cell.ariaLabel = testSummary(problem, test);
  cell.tabIndex = -1;
  cell.onclick = () => showDetails(problem, row, [index]);
  return cell;
}

function gridRow(problem, row, folders, usedMarks) {
  const name = element("span", "name", narrowName(problem, row));
  name.title = row.name;
  const line = element("tr", "", element("th", "", name));
  for (const folder of folders) {
    line.append(...folder.indices.map((index) => gridCell(problem, row, index, usedMarks)));
    line.append(element("th", "gap"));
  }
  return line;
}

function legendEntry(mark) {
  return element("li", "", element("span", `mark ${mark.kind}`, mark.letter), mark.meaning);
}

function drawGrid(problem, rows) {
  const folders = foldersOf(problem);
  const usedMarks = new Map();
  byId("grid").replaceChildren(
    element("thead", "", gridHeadings(folders)),
    element("tbody", "", ...rows.map((row) => gridRow(problem, row, folders, usedMarks))),
  );
  byId("grid").querySelector("td")?.setAttribute("tabindex", 0);
  const marks = [...usedMarks.values()].sort((a, b) => a.meaning.localeCompare(b.meaning));
  byId("legend").replaceChildren(...marks.map(legendEntry));
}

// The cell to which each key leads, if there is one.
function neighboursOf(cell) {
  const line = cell.parentElement;
  const cells = [...line.querySelectorAll("td")];
  return {
    ArrowLeft: cells[cells.indexOf(cell) - 1],
    ArrowRight: cells[cells.indexOf(cell) + 1],
    ArrowUp: line.previousElementSibling?.cells[cell.cellIndex],
    ArrowDown: line.nextElementSibling?.cells[cell.cellIndex],
    Home: cells[0],
    End: cells.at(-1),
  };
}

byId("grid").onkeydown = (event) => {
  const neighbours = neighboursOf(event.target);
  if (event.key in neighbours) neighbours[event.key]?.focus();
  else if (event.key === "Enter" || event.key === " ") event.target.click();
  else return;
  event.preventDefault();
};

byId("grid").addEventListener("focusin", (event) => {
  byId("grid").querySelector("[tabindex='0']").tabIndex = -1;
  event.target.tabIndex = 0;
});

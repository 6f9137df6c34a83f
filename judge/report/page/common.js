// The scripts of this folder are joined into one module. Strings from the data only ever become
// text nodes or titles, never markup.

const verdictWords = {
  AC: "accepted",
  WA: "wrong answer",
  TLE: "time limit exceeded",
  MLE: "memory limit exceeded",
  OLE: "output limit exceeded",
  RTE: "run-time error",
  CE: "compile error",
  JE: "judge error",
  SKIP: "skipped",
};

function byId(id) {
  return document.getElementById(id);
}

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

function badge(verdict) {
  const node = element("span", `badge ${verdict}`, verdict);
  node.title = verdictWords[verdict];
  return node;
}

function countOf(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

function timeText(ms) {
  if (ms < 1) return "<1 ms";
  return Math.round(ms) < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(2)} s`;
}

function memoryText(kib) {
  return `${(kib / 1024).toFixed(1)} MiB`;
}

// Cuts the middle of a long path: its start may name the person, and its end names the file.
function shortened(name, length) {
  const letters = [...name];
  if (letters.length <= length) return name;
  return [...letters.slice(0, length / 2), "…", ...letters.slice(1 - length / 2)].join("");
}

function narrowName(problem, row) {
  return shortened(row.name.slice(problem.folder.length), 34);
}

// Unpacks one test of a row. The data has 0 for a test that was not run.
function testOf(row, index) {
  if (!row.tests[index]) return { index, verdict: row.verdict === "CE" ? "CE" : "SKIP" };
  const [verdict, ms, kib, more] = row.tests[index];
  return { index, verdict, ms, kib, wasRun: verdict !== "CE", ...more };
}

function testsRun(row) {
  return row.tests.map((_, index) => testOf(row, index)).filter((test) => test.wasRun);
}

function testSummary(problem, test) {
  const time = test.wasRun ? `, ${timeText(test.ms)}` : "";
  return `${problem.tests[test.index].name}: ${verdictWords[test.verdict]}${time}`;
}

// Each test's time as a share of its submission's own limit, since languages may have allowances.

const plot = { width: 1150, left: 280, right: 1140, top: 24, rowHeight: 20, least: 2e-4, most: 3 };

function shape(tag, attributes, ...children) {
  const node = document.createElementNS(byId("plot").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function plotX(share) {
  const shown = Math.min(plot.most, Math.max(plot.least, share));
  const position = Math.log(shown / plot.least) / Math.log(plot.most / plot.least);
  return plot.left + position * (plot.right - plot.left);
}

function plotAxis(bottom) {
  const beyondLimit = shape("rect", {
    x: plotX(1),
    y: plot.top,
    width: plot.right - plotX(1),
    height: bottom - plot.top,
  });
  const ticks = [0.001, 0.01, 0.1, 0.5, 1].flatMap((share) => {
    const x = plotX(share);
    const kind = share === 1 ? "limit" : "";
    return [
      shape("line", { class: kind, x1: x, x2: x, y1: plot.top, y2: bottom }),
      shape("text", { class: `tick ${kind}`, x, y: plot.top / 2 }, kind || `${share * 100}%`),
    ];
  });
  return [beyondLimit, ...ticks];
}

function plotDot(problem, row, test, y) {
  const attributes = { class: test.verdict, cx: plotX(test.ms / row.limitMs), cy: y, r: 4.5 };
  const dot = shape("circle", attributes, shape("title", {}, testSummary(problem, test)));
  dot.onclick = () => showDetails(problem, row, [test.index]);
  return dot;
}

function plotRow(problem, row, position) {
  const y = plot.top + (position + 0.5) * plot.rowHeight;
  const failuresOnTop = testsRun(row).sort((a, b) => (a.verdict !== "AC") - (b.verdict !== "AC"));
  return shape(
    "g",
    {},
    shape("text", { class: "label", x: 0, y }, narrowName(problem, row)),
    shape("line", { x1: plot.left, x2: plot.right, y1: y, y2: y }),
    ...failuresOnTop.map((test) => plotDot(problem, row, test, y)),
  );
}

function drawPlot(problem, rows) {
  const timed = rows.filter((row) => testsRun(row).length > 0);
  const bottom = plot.top + timed.length * plot.rowHeight;
  byId("plot").setAttribute("viewBox", `0 0 ${plot.width} ${bottom}`);
  byId("plot").replaceChildren(
    ...plotAxis(bottom),
    ...timed.map((row, position) => plotRow(problem, row, position)),
  );
}

// Underlines each claim of a summary by its verdict, and links it to its cells in both directions.
import { reveal } from "./reveal.js";

const VERDICTS = ["contradicted", "supported", "not checkable"]; // where claims overlap, the first one shows
const HINT = "Point at an underlined claim or a shaded cell; click to hold it.";

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const className = (verdict) => verdict.replace(" ", "-");
const worst = (findings) => VERDICTS.find((verdict) => findings.some((finding) => finding.verdict === verdict));
const count = (summary, verdict) => summary.findings.filter((finding) => finding.verdict === verdict).length;

// Neighbouring tokens that the same claims cover, so that "double-double" is one thing to point at.
function runs(summary) {
  const found = [];
  summary.tokens.forEach((token, index) => {
    const findings = summary.findings.filter(({ span }) => span[0] <= index && index < span[1]);
    const space = summary.spaces[index] ? " " : "";
    const last = found.at(-1);
    if (last?.findings.length === findings.length && findings.every((one) => last.findings.includes(one))) {
      last.text += space + token;
      last.end = index + 1;
    } else {
      found.push({ space, text: token, findings, end: index + 1 });
    }
  });
  return found;
}

function drawText(summary, link) {
  const text = element("p", { className: "text" });
  for (const run of runs(summary)) {
    text.append(run.space);
    if (!run.findings.length) {
      text.append(run.text);
      continue;
    }
    const verdict = worst(run.findings);
    const claim = element("span", { className: `claim ${className(verdict)}`, tabIndex: 0 }, run.text);
    text.append(link(claim, run.findings));
    for (const { expected, span } of run.findings) {
      if (expected !== null && span[1] === run.end) text.append(element("ins", { title: expected }, expected));
    }
  }
  if (!summary.tokens.length) text.append(element("em", {}, "This summary is empty."));
  return text;
}

function drawTable(table, summary, link) {
  const headings = table.headings.map((heading) => element("th", { scope: "col" }, heading));
  const head = element("tr", {}, element("th", { scope: "col" }, table.title), ...headings);
  const rows = table.rows.map((values, row) => {
    const cells = values.map((value, position) => {
      const cell = position ? element("td", {}, value ?? "") : element("th", { scope: "row" }, value);
      const key = `${table.first + row}:${position ? table.columns[position - 1] : ""}`;
      const findings = summary.findings.filter((finding) => finding.cells.includes(key));
      if (findings.length) cell.className = `cited ${className(worst(findings))}`;
      return findings.length ? link(cell, findings) : cell;
    });
    return element("tr", {}, ...cells);
  });
  return element("table", {}, element("thead", {}, head), element("tbody", {}, ...rows));
}

function describe(finding) {
  const outcome = finding.expected === null ? "" : `; expected: ${finding.expected}`;
  const verdict = element("b", { className: className(finding.verdict) }, finding.verdict);
  const games = finding.games.map((game) => element("span", { className: "earlier" }, game));
  return element("div", {}, `${finding.about} is `, verdict, outcome, element("div", { className: "games" }, ...games));
}

function drawSummary(summary) {
  const detail = element("div", { className: "detail", role: "status" }, HINT);
  const tables = element("div", { className: "tables" });
  const linked = new Map();
  let held = null;

  function show(source) {
    const findings = linked.get(source) ?? [];
    for (const [other, own] of linked) other.classList.toggle("lit", own.some((one) => findings.includes(one)));
    detail.replaceChildren(...(findings.length ? findings.map(describe) : [HINT]));
    const cell = tables.querySelector(".lit");
    if (cell && source && !tables.contains(source)) reveal(tables, cell);
  }

  function link(source, findings) {
    linked.set(source, findings);
    source.onmouseenter = source.onfocus = () => show(source);
    source.onmouseleave = source.onblur = () => show(held);
    source.onclick = () => show((held = held === source ? null : source));
    return source;
  }

  tables.append(...summary.tables.map((table) => drawTable(table, summary, link)));
  const key = VERDICTS.map((verdict) =>
    element("span", { className: `claim ${className(verdict)}` }, `${count(summary, verdict)} ${verdict}`),
  );
  const left = element("div", {}, element("div", { className: "key" }, ...key), drawText(summary, link), detail);
  return element("div", { className: "panes" }, left, tables);
}

function render({ model, el }) {
  const { summaries } = model.get("data");
  const body = element("div");
  const choose = (index) => body.replaceChildren(drawSummary(summaries[index]));
  let heading = element("h3", {}, summaries[0].title);
  if (summaries.length > 1) {
    const options = summaries.map((summary, index) =>
      element("option", {}, `${index + 1}. ${summary.title}: ${count(summary, "contradicted")} contradicted`),
    );
    heading = element("select", { ariaLabel: "Summary" }, ...options);
    heading.onchange = () => choose(heading.selectedIndex);
  }
  el.append(element("div", { className: "t2t t2t-claims" }, heading, body));
  choose(0);
}

export default { render };

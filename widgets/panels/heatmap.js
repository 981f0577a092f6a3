// The Heatmap view: words or sentences by rows. A row opens into its cells.
import { reveal } from "../reveal.js";
import { arrows, button, choice, counted, h, keys, scale, strength, svg, swatch } from "./dom.js";
import { endsSentence, shortLabel } from "./reading.js";
import { wordCards } from "./words.js";

const MAP_COLUMNS = { word: 15, sentence: 28 }; // pixels
const NOTICED = 10; // a row that no word gives this percentage is folded away
const SAVED_WORDS = 60; // that fit across a page, as in heatmaps.py
const MAP_LINE = 16;
const MAP_LABELS = 150;

// One path for each percentage, so that a map of ten thousand weights is a hundred elements at most.
function mapPaths(lines, words) {
  const paths = new Map();
  lines.forEach(({ weight, cell }, y) => {
    for (let x = 0; x < words; x += 1) {
      const percent = weight(x);
      if (!percent) continue;
      const key = `${cell ? "accent" : "rows"} ${percent}`;
      paths.set(key, `${paths.get(key) ?? ""}M${x} ${y}h1v1h-1z`);
    }
  });
  return [...paths].map(([key, d]) => {
    const [colour, percent] = key.split(" ");
    return svg("path", { d, style: `fill:var(--t2t-${colour})`, "fill-opacity": strength(percent) / 100 });
  });
}

// The places of each sentence's words.
function sentencesOf({ tokens }) {
  const sentences = [];
  tokens.forEach((_, position) => (position && !endsSentence(tokens[position - 1]) ? sentences.at(-1).push(position) : sentences.push([position])));
  return sentences;
}

export function heatmapView(app) {
  const { reading } = app;
  const { rows: rowWeight, gamma } = reading.weights;
  const modes = { alpha: "α", ...(gamma && { gamma: "γ" }) };
  const mode = app.mode(modes);
  const unit = app.unit ?? "word";
  const width = MAP_COLUMNS[unit];
  const sentences = sentencesOf(reading);
  const spans = unit === "word" ? reading.tokens.map((_, position) => [position]) : sentences;
  const spanOf = (word) => spans.findIndex((span) => span.includes(word));
  const chosen = spans.map((span) => span.filter((word) => !reading.isGuided(word)));
  const mean = (span, weight) => Math.round(span.reduce((sum, word) => sum + weight(word), 0) / (span.length || 1));
  const idle = reading.rows.filter((row) => row.origin !== app.opened && reading.tokens.every((_, word) => rowWeight(word, row.index) < NOTICED));
  const folded = app.unfolded ? [] : idle;
  const lines = reading.rows.filter((row) => !folded.includes(row)).flatMap((row) => [
    { row, weight: (word) => rowWeight(word, row.index) },
    ...(row.origin === app.opened ? row.cells : []).map((cell) => ({
      row,
      cell,
      weight: (word) => reading.weights[mode](word, row.index, cell.column),
    })),
  ]);
  if (folded.length) lines.push({ weight: (word) => Math.min(100, folded.reduce((sum, row) => sum + rowWeight(word, row.index), 0)) });
  const isOpen = lines.some(({ cell }) => cell);
  const set = (choices) => (Object.assign(app, choices), app.draw());
  const toggle = (row) => {
    if (!row) return set({ unfolded: true });
    app.opened = row.origin === app.opened ? null : row.origin;
    if (app.cell.row !== row) app.cell = row.cells[0];
    app.draw();
  };
  const labels = lines.map(({ row, cell }, y) => {
    if (!row) return button(`${counted(folded.length, "row")} under ${NOTICED}%`, () => toggle(), { class: "first note", tabindex: -1 });
    if (cell) return h("div", { class: "cell-label" }, shortLabel(cell));
    const attributes = { "aria-expanded": row.origin === app.opened, "data-key": `row:${row.index}`, tabindex: -1 };
    return button(row.entity, () => toggle(row), { ...attributes, class: row.table !== lines[y - 1]?.row.table ? "first" : null });
  });
  const label = (span) => span.slice(0, 4).map((word) => reading.word(word) + (reading.gamesAgo[word] ? ` (${reading.gamesAgo[word]} ago)` : "")).join(" ");
  const words = spans.map((span) => h("span", { class: unit === "word" ? `${reading.sources[span[0]] ? "copied" : ""} ${reading.isRuled(span[0]) ? "ruled" : ""}` : null }, label(span)));
  const size = { width: words.length * width, height: lines.length * MAP_LINE };
  const means = lines.map(({ cell, weight }) => ({ cell, weight: (x) => mean(chosen[x], weight) }));
  const ruled = svg("path", { class: "by-rule", d: chosen.map((span, x) => (span.length ? "" : `M${x} 0h1v${lines.length}h-1z`)).join("") });
  const picture = svg("svg", { ...size, viewBox: `0 0 ${words.length} ${lines.length}`, preserveAspectRatio: "none" }, mapPaths(means, words.length), reading.rules.length > 0 && ruled);
  const [column, spot] = [h("div", { class: "column-cursor" }), h("div", { class: "spot" })];
  const field = h("div", { class: "field" }, picture, column, spot);

  let line = null; // what the pointer or the keys chose; otherwise the map follows the word's own cell
  const choose = (x, y, how) => {
    if (!lines[y] || !spans[x] || (how === "hover" && app.pinned)) return;
    const { row, cell, weight } = lines[y];
    const word = spans[x].reduce((a, b) => (weight(b) > weight(a) ? b : a));
    line = { word, y };
    const best = (row?.cells ?? folded.flatMap(({ cells }) => cells)).reduce((a, b) => (reading.alpha(word, b) > reading.alpha(word, a) ? b : a));
    app.point({ word, cell: cell ?? best, focus: "word" }, how);
  };
  const under = (how) => (event) => {
    const { left, top } = field.getBoundingClientRect();
    choose(Math.floor((event.clientX - left) / width), Math.floor((event.clientY - top) / MAP_LINE), how);
  };
  field.addEventListener("pointermove", under("hover"));
  field.addEventListener("click", under("click"));
  const current = () => {
    if (line?.word === app.word) return line.y;
    return folded.includes(app.cell.row) ? lines.length - 1 : lines.findLastIndex(({ row, cell }) => row === app.cell.row && (!cell || cell === app.cell));
  };
  const onkeydown = keys({
    ...arrows((down, right) => choose(spanOf(app.word) + right, current() + down, "key")),
    Enter: () => toggle(lines[current()].row),
  });
  const stage = h(
    "div",
    { class: `map pane by-${unit}`, style: `--column:${width}px`, tabindex: 0, role: "group", "aria-label": "Heatmap", "data-key": "Heatmap", onkeydown },
    h("div", { class: "corner" }),
    h("div", { class: "map-words" }, words),
    h("div", { class: "map-rows" }, labels),
    field,
  );
  const rowName = reading.weights.beta ? "β" : "α summed over the row";
  return {
    stage,
    tools: [
      choice("By", { word: "Words", sentence: "Sentences" }, unit, (value) => set({ unit: value })),
      idle.length > 0 && button("All rows", () => set({ unfolded: !app.unfolded }), { "aria-pressed": Boolean(app.unfolded) }),
      gamma && isOpen && choice("Cells show", modes, mode, (value) => app.setMode(value)),
    ],
    hint: "Click a row's name, or press Enter, to open it into its cells.",
    reveal: () => reveal(stage, spot, { left: MAP_LABELS, top: 80 }),
    update() {
      const [x, y] = [spanOf(app.word), current()];
      column.style.translate = `${x * width}px 0`;
      spot.style.translate = `${x * width}px ${y * MAP_LINE}px`;
      spot.dataset.weight = chosen[x].length ? `${means[y].weight(x)}%` : "rule";
      const [opening] = sentences.find((span) => span.includes(app.word));
      const start = Math.max(0, app.word + 1 - SAVED_WORDS, Math.min(opening, reading.tokens.length - SAVED_WORDS));
      const saved = unit === "word" ? { start, stop: start + SAVED_WORDS } : {};
      return {
        figure: isOpen ? "row-heatmap" : "heatmap",
        drawn: isOpen ? { ...saved, row: lines.find(({ cell }) => cell).row.index, weights: mode } : saved,
        cards: wordCards(app),
        legend: [scale(`${rowName}, a row's share${unit === "word" ? "" : `, as the mean of a sentence's ${reading.rules.length ? "chosen " : ""}words`}`, "rows"), reading.rules.length > 0 && swatch("line", "a rule chose, or overruled the network"), isOpen && scale(`${modes[mode]}, in the open row`, "accent")],
      };
    },
  };
}

// The Heatmap view: words by rows. A row opens into words by its cells.
import { reveal } from "../reveal.js";
import { arrows, button, choice, h, keys, scale, strength, svg } from "./dom.js";
import { shortLabel } from "./reading.js";
import { wordCards } from "./words.js";

const MAP_COLUMN = 15; // pixels, as in heatmap.css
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

export function heatmapView(app) {
  const { reading } = app;
  const { rows: rowWeight, gamma } = reading.weights;
  const modes = { alpha: "α", ...(gamma && { gamma: "γ" }) };
  const mode = app.mode(modes);
  const lines = reading.rows.flatMap((row) => [
    { row, weight: (word) => rowWeight(word, row.index) },
    ...(row.origin === app.opened ? row.cells : []).map((cell) => ({
      row,
      cell,
      weight: (word) => reading.weights[mode](word, row.index, cell.column),
    })),
  ]);
  const isOpen = lines.length > reading.rows.length;
  const toggle = (row) => {
    app.opened = row.origin === app.opened ? null : row.origin;
    if (app.cell.row !== row) app.cell = row.cells[0];
    app.draw();
  };
  const labels = lines.map(({ row, cell }) => {
    if (cell) return h("div", { class: "cell-label" }, shortLabel(cell));
    const attributes = { "aria-expanded": row.origin === app.opened, "data-key": `row:${row.index}`, tabindex: -1 };
    return button(row.entity, () => toggle(row), { ...attributes, class: row === row.table.rows[0] ? "first" : null });
  });
  const words = reading.tokens.map((_, position) => h("span", { class: reading.sources[position] ? "copied" : null }, reading.word(position)));
  const size = { width: words.length * MAP_COLUMN, height: lines.length * MAP_LINE };
  const picture = svg("svg", { ...size, viewBox: `0 0 ${words.length} ${lines.length}`, preserveAspectRatio: "none" }, mapPaths(lines, words.length));
  const [column, spot] = [h("div", { class: "column-cursor" }), h("div", { class: "spot" })];
  const field = h("div", { class: "field" }, picture, column, spot);

  let line = null; // what the pointer or the keys chose; otherwise the map follows the word's own cell
  const choose = (word, y, how) => {
    if (!lines[y] || !words[word] || (how === "hover" && app.pinned)) return;
    const { row, cell } = lines[y];
    line = { word, y };
    const best = row.cells.reduce((a, b) => (reading.alpha(word, b) > reading.alpha(word, a) ? b : a));
    app.point({ word, cell: cell ?? best, focus: "word" }, how);
  };
  const under = (how) => (event) => {
    const { left, top } = field.getBoundingClientRect();
    choose(Math.floor((event.clientX - left) / MAP_COLUMN), Math.floor((event.clientY - top) / MAP_LINE), how);
  };
  field.addEventListener("pointermove", under("hover"));
  field.addEventListener("click", under("click"));
  const current = () => {
    if (line?.word === app.word) return line.y;
    return lines.findLastIndex(({ row, cell }) => row === app.cell.row && (!cell || cell === app.cell));
  };
  const onkeydown = keys({
    ...arrows((down, right) => choose(app.word + right, current() + down, "key")),
    Enter: () => toggle(lines[current()].row),
  });
  const stage = h(
    "div",
    { class: "map pane", tabindex: 0, role: "group", "aria-label": "Heatmap", "data-key": "Heatmap", onkeydown },
    h("div", { class: "corner" }),
    h("div", { class: "map-words" }, words),
    h("div", { class: "map-rows" }, labels),
    field,
  );
  const rowName = reading.weights.beta ? "β" : "α summed over the row";
  return {
    stage,
    tools: gamma && isOpen && [h("span", { class: "note" }, "Cells show"), choice("Cells show", modes, mode, (chosen) => app.setMode(chosen))],
    hint: "Click a row's name, or press Enter, to open it into its cells.",
    reveal: () => reveal(stage, spot, { left: MAP_LABELS, top: 80 }),
    update() {
      const y = current();
      column.style.translate = `${app.word * MAP_COLUMN}px 0`;
      spot.style.translate = `${app.word * MAP_COLUMN}px ${y * MAP_LINE}px`;
      spot.dataset.weight = `${lines[y].weight(app.word)}%`;
      return {
        figure: isOpen ? "row-heatmap" : "heatmap",
        drawn: isOpen ? { row: lines.find(({ cell }) => cell).row.index, weights: mode } : null,
        cards: wordCards(app),
        legend: [scale(`${rowName}, a row's share`, "rows"), isOpen && scale(`${modes[mode]}, in the open row`, "accent")],
      };
    },
  };
}

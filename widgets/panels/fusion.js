// The Fusion view: how each cell was encoded along its row, its column and its timeline.
import { MEANINGS } from "./columns.js";
import { button, card, choice, h, meter, meters, note, scale, swatch, tint } from "./dom.js";
import { listLabel, longLabel, shortLabel, valueOf } from "./reading.js";

const PAINTED_FROM = 1 / 2; // of the largest departure
const rowMates = (cell) => cell.row.cells.filter((other) => other !== cell);
const columnMates = (cell) => cell.row.table.rows.filter((row) => row !== cell.row).map((row) => row.cells[cell.column]);
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

// The attention that `cell` pays to another cell of its row or column.
function neighbourWeight({ weights }, { row, column }, other) {
  if (other.row === row) return other.column === column ? 0 : (weights.row_attention?.(row.index, column, other.column) ?? 0);
  const isMate = other.row.table === row.table && other.column === column;
  return isMate ? (weights.column_attention?.(row.index, column, other.row.index) ?? 0) : 0;
}

export const neighbourFill = (reading, cell) => (other) =>
  tint(neighbourWeight(reading, cell, other), other.row === cell.row ? "row" : "column", true);

export const neighbourScales = ({ weights }) =>
  ["row", "column"].map((name) => weights[`${name}_attention`] && scale(`${name} attention`, name, true));

export function encodingCards(reading, cell) {
  const { weights, dimensions, earlier } = reading;
  const { row, column } = cell;
  const dimension = (name, title, empty, lines) => {
    if (!weights[`${name}_attention`]) {
      const weighs = dimensions.includes(name) ? `'s ${name} encoder has no attention weights` : ` has no ${name} encoder`;
      return card(title, note(`This model${weighs}.`));
    }
    const found = lines();
    return card(title, found.length ? found : note(empty));
  };
  const weight = (other) => neighbourWeight(reading, cell, other);
  const gate = weights.fusion && dimensions.map((name, view) => meter(`${name} weight`, weights.fusion(row.index, column, view), name));
  return [
    card(longLabel(cell), gate ?? note("This model has no fusion gate."), MEANINGS.has(cell.type) && note(MEANINGS.get(cell.type))),
    dimension("row", "Along its row", "It has no neighbour.", () => meters(rowMates(cell), weight, shortLabel, "row")),
    dimension("column", "Along its column", "It has no neighbour.", () =>
      meters(columnMates(cell), weight, (other) => `${valueOf(other.value)} · ${other.row.name}`, "column"),
    ),
    dimension("time", "Back in time", "No earlier game is known.", () =>
      earlier[row.index].map(({ date, values }, ago) =>
        meter(`${date}: ${valueOf(values[column])}`, weights.time_attention(row.index, column, ago), "time"),
      ),
    ),
  ];
}

function gateCard({ gates }, row) {
  if (!gates) return card("Row gate", note("This model has no row gate."));
  const { mean, units } = gates[row.index];
  const bars = units.map((count) => h("span", { style: `height:${(100 * count) / Math.max(...units)}%`, title: `${count} units` }));
  const axis = h("div", { class: "ends" }, h("span", {}, "shut"), h("span", {}, "its units"), h("span", {}, "open"));
  return card(`Row gate: ${row.name}`, meter("mean", mean, "muted"), h("div", { class: "histogram" }, bars), axis);
}

// The three weights side by side, across the cell.
function blend({ weights, dimensions }, { row, column }) {
  let edge = 0;
  const stops = dimensions.map((name, view) => `var(--t2t-pale-${name}) ${edge}% ${(edge += weights.fusion(row.index, column, view))}%`);
  return { css: `linear-gradient(to right, ${stops.join(", ")}) center / calc(100% - 3px) calc(100% - 2px) no-repeat` };
}

// The dimension whose weight in this cell is furthest above the mean of its column, and by how many points.
function gainOf({ weights, dimensions }, { row, column }) {
  const gains = dimensions.map((_, view) => weights.gains(row.index, column, view));
  const points = Math.max(...gains);
  return { name: dimensions[gains.indexOf(points)], points };
}

function standingOutCard(app, cells, most) {
  const lines = cells.map((cell) => {
    const { name, points } = gainOf(app.reading, cell);
    const label = button(listLabel(cell), () => app.point({ cell, focus: "cell" }, "click"), { class: "link", title: longLabel(cell) });
    return meter(label, (100 * points) / most, name, `${name} +${points}`);
  });
  return card("Unlike their columns", lines.length ? lines : note("Every cell has the usual weights of its column."));
}

export function fusionView(app) {
  const { box, prose, reading } = app;
  const { fusion } = reading.weights;
  const names = fusion ? reading.dimensions : [];
  const modes = {
    ...(fusion && { departures: "Unusual", blend: "Weights" }),
    ...Object.fromEntries(names.map((name) => [name, capitalised(name)])),
    neighbours: "Neighbours",
    ...(reading.gates && { "row-gate": "Row gate" }),
  };
  const mode = app.mode(modes);
  const gate = (row) => reading.gates?.[row.index].mean ?? 0;
  const hasGates = reading.gates && mode !== "departures";
  box.paintRows(hasGates ? "gate" : "", hasGates ? gate : () => 0, "line");
  const paintFilled = (fill) => box.paint((cell) => (cell.value === null ? null : fill(cell)));
  let legend = neighbourScales(reading);
  let named;
  if (mode === "departures") {
    const cells = reading.standingOut.map((place) => reading.cell(place));
    const most = cells.length ? gainOf(reading, cells[0]).points : 0;
    const least = Math.max(1, Math.ceil(most * PAINTED_FROM));
    paintFilled((cell) => {
      const { name, points } = gainOf(reading, cell);
      return points < least ? null : tint(Math.round((100 * points) / most), name);
    });
    for (const cell of cells) box.nodeOf(cell).classList.add("named");
    named = standingOutCard(app, cells, most);
    legend = [names.map((name) => swatch(name, `${name} weight`)), h("span", {}, `${least} to ${Math.max(least, most)} points above its column's mean`)];
  } else if (mode === "blend") {
    paintFilled((cell) => blend(reading, cell));
    legend = [names.map((name) => swatch(`pale-${name}`, `${name} weight`)), h("span", {}, "A cell's width is 100%.")];
  } else if (mode === "row-gate") {
    paintFilled((cell) => tint(gate(cell.row), "muted"));
    legend = [scale("mean of the row's gate", "muted")];
  } else if (mode !== "neighbours") {
    paintFilled(({ row, column }) => tint(fusion(row.index, column, names.indexOf(mode)), mode));
    legend = [scale(`${mode} weight`, mode)];
  }
  return {
    stage: box.node,
    tools: choice("Colour by", modes, mode, (chosen) => app.setMode(chosen)),
    hint: fusion ? "Point at a cell or a word." : "This model has no fusion gate.",
    marksCell: true,
    update() {
      if (mode === "neighbours") box.paint(neighbourFill(reading, app.cell));
      prose.paint((position) => (app.focus === "cell" ? tint(reading.alpha(position, app.cell), "accent") : null));
      return {
        figure: ["departures", "neighbours", "row-gate"].includes(mode) ? mode : "fusion",
        cards: [named, ...encodingCards(reading, app.cell), !named && gateCard(reading, app.cell.row)],
        legend: [legend, hasGates && swatch("line", "row gate"), scale("α that each word gave the cell", "accent")],
      };
    },
  };
}

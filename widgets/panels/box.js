// The tables, with a bar beside each row. Views colour the cells.
import { reveal } from "../reveal.js";
import { MEANINGS } from "./columns.js";
import { arrows, h, keys, paint } from "./dom.js";
import { valueOf } from "./reading.js";

const CHARACTERS_IN_A_LINE = 96; // a low table that is wider goes on in a second band, to stay in sight
const LOW = 3;
const HEADINGS = 18; // pixels

// Neighbouring tables with the same columns, which are drawn as one so that their columns line up.
function alike(tables) {
  const groups = [];
  for (const table of tables) {
    const last = groups.at(-1);
    String(last?.[0].columns) === String(table.columns) && last[0].names === table.names ? last.push(table) : groups.push([table]);
  }
  return groups;
}

// The columns of each band. A tall table keeps its given columns together, and only its derived ones go on.
function bands(tables) {
  const rows = tables.flatMap((table) => table.rows);
  const all = [...tables[0].headings.keys()];
  const whole = rows.length > LOW ? all.slice(0, tables[0].given) : [];
  const rest = all.slice(whole.length);
  const widths = rest.map((column) => 1 + Math.max(tables[0].headings[column].length, ...rows.map((row) => valueOf(row.cells[column].value).length)));
  const total = widths.reduce((sum, width) => sum + width, 0);
  const found = Array.from({ length: Math.ceil(total / CHARACTERS_IN_A_LINE) }, () => []);
  let before = 0;
  widths.forEach((width, place) => {
    found[Math.floor((before / total) * found.length)].push(rest[place]);
    before += width;
  });
  return [whole, ...found].filter((columns) => columns.length);
}

export class Box {
  // `on(cell, how)` hears of the pointer and the keys.
  constructor(reading, on) {
    Object.assign(this, { reading, on, drawn: new Map(), bars: [], corners: [] });
    const under = (how) => (event) => {
      const cell = reading.cell([event.target.dataset.row, Number(event.target.dataset.column)]);
      if (cell) on(cell, how);
    };
    const onkeydown = keys({ ...arrows((down, right) => this.walk(down, right)), Enter: () => on(this.cell ?? reading.cells[0], "enter") });
    const parts = alike(reading.tables).flatMap((tables) =>
      bands(tables).map((columns, band) => ({
        node: h("table", {}, tables.map((table) => this.band(table, columns, band))),
        isLate: band > 0 && tables.flatMap(({ rows }) => rows).length > LOW, // what was given comes first
      })),
    );
    this.node = h(
      "div",
      { class: "box", tabindex: 0, role: "group", "aria-label": "Tables", "data-key": "Tables", onkeydown },
      parts.toSorted((a, b) => a.isLate - b.isLate).map(({ node }) => node),
    );
    this.node.addEventListener("pointerover", under("hover"));
    this.node.addEventListener("click", under("click"));
  }

  band(table, columns, band) {
    const named = !band && table.names > 0;
    const kind = (column) => (column < table.names ? "name" : null);
    const lines = table.rows.map((row) => {
      const bar = h("span", {});
      this.bars.push({ node: bar, row });
      const cells = columns.map((column) => {
        const cell = row.cells[column];
        const node = h("td", { class: cell.value === null ? "none" : kind(column), "data-row": row.index, "data-column": column }, valueOf(cell.value));
        if ("was" in cell) Object.assign(node, { className: `${node.className} edited`, title: `was ${valueOf(cell.was)}` });
        this.drawn.set(cell, { node });
        return node;
      });
      return h("tr", {}, h("th", { class: "beta", scope: "row", "aria-label": row.entity }, bar), !named && h("th", { class: "name entity", scope: "row" }, row.entity), cells);
    });
    const corner = h("span", {});
    this.corners.push(corner);
    const title = h("th", { class: "name title", colspan: named ? table.names : 1 }, band && table.rows.length <= LOW ? "" : table.name);
    const headings = columns
      .filter((column) => !named || column >= table.names)
      .map((column) => h("th", { scope: "col", title: [table.columns[column], MEANINGS.get(table.columns[column])].filter(Boolean).join(": ") }, table.headings[column]));
    return h("tbody", { "aria-label": table.name }, h("tr", { class: "headings" }, h("th", { class: "corner" }, corner), title, headings), lines);
  }

  walk(down, right) {
    const { row, column } = this.cell ?? this.reading.cells[0];
    const cells = this.reading.rows[row.index + down]?.cells;
    const cell = cells?.[Math.min(column + right, cells.length - 1)];
    if (cell) this.on(cell, "key");
  }

  nodeOf(cell) {
    return this.drawn.get(cell).node;
  }

  paint(fill = () => null) {
    for (const [cell, item] of this.drawn) paint(item, fill(cell));
  }

  paintRows(heading = "", weight = () => 0, colour = "beta") {
    for (const corner of this.corners) if (corner.textContent !== heading) corner.textContent = heading;
    for (const bar of this.bars) {
      const percent = weight(bar.row);
      const css = `linear-gradient(var(--t2t-${colour}) 0 0) left center / ${percent}% 76% no-repeat`;
      if (percent !== bar.percent) bar.node.textContent = percent ? `${percent}%` : "";
      bar.percent = percent;
      paint(bar, percent ? { css } : null);
    }
  }

  mark(cell, kind = "selected") {
    if (this.cell) this.nodeOf(this.cell).classList.remove("selected", "linked");
    this.cell = cell;
    if (cell && kind) this.nodeOf(cell).classList.add(kind);
  }

  // Outlines the cells that prove a fact wrong.
  accuse(cells = []) {
    for (const cell of this.accused ?? []) this.nodeOf(cell).classList.remove("evidence");
    this.accused = cells;
    for (const cell of cells) this.nodeOf(cell).classList.add("evidence");
  }

  reveal() {
    if (this.cell) reveal(this.node, this.nodeOf(this.accused?.[0] ?? this.cell), { top: HEADINGS });
  }
}

// The inspector. All weights arrive as whole percentages; all text reaches the page as text nodes.

const FAINT = 5; // below this beta, a row's gamma is noise and is not drawn
const LISTED = 3;

function h(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat().filter((child) => child != null));
  return node;
}

// A packed array as a function of its indices.
async function unpack({ shape, deflated }) {
  const bytes = Uint8Array.from(atob(deflated), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const values = new Uint8Array(await new Response(stream).arrayBuffer());
  return (...index) => values[index.reduce((flat, place, axis) => flat * shape[axis] + place, 0)];
}

const largest = (items, weight) =>
  items
    .map((item) => [item, weight(item)])
    .sort((a, b) => b[1] - a[1])
    .filter(([, percent], rank) => percent > 0 || rank === 0)
    .slice(0, LISTED);

const shown = (cell) => cell.value ?? "–";
const card = (title, ...content) => h("section", { class: "card" }, h("h4", {}, title), ...content);
const note = (text) => h("p", { class: "note" }, text);

function meter(label, percent, colour) {
  const bar = h("span", { class: "track" }, h("span", { style: `width:${percent}%;background:var(--t2t-${colour})` }));
  return h("div", { class: "meter" }, h("span", { class: "label" }, label), bar, h("b", {}, `${percent}%`));
}

function shade(node, percent, colour) {
  // The square root keeps small weights visible; the legend is drawn by the same rule.
  const strength = Math.round(Math.sqrt(percent / 100) * 100);
  node.style.backgroundColor = percent ? `color-mix(in srgb, var(--t2t-${colour}) ${strength}%, transparent)` : "";
  node.classList.toggle("strong", colour === "accent" && strength > 62);
}

class Inspector {
  constructor(data, weights) {
    Object.assign(this, { data, weights, rows: [], pinned: false });
    this.words = data.tokens.map((token, index) => {
      const copied = weights.copy?.(index) >= 50;
      const node = h("span", { class: copied ? "word copied" : "word", "data-word": index }, token);
      return { node, index, token, copied };
    });
    const text = this.words.map((word) => [data.spaces[word.index] ? " " : null, word.node]);
    this.text = h("div", { class: "text", tabindex: 0, role: "group", "aria-label": "Summary" }, ...text);
    const tables = data.tables.map((table) => this.buildTable(table));
    this.box = h("div", { class: "box", tabindex: 0, role: "group", "aria-label": "Box score" }, tables);
    this.cells = this.rows.flatMap((row) => row.cells);
    this.detail = h("div", { class: "detail", "aria-live": "polite" });
    this.legend = h("div", { class: "legend" });
    this.hint = h("span", { class: "hint" });
    const badge = data.simulated ? h("span", { class: "badge" }, "simulated") : null;
    const header = h("header", {}, h("h3", {}, data.title), h("span", {}, data.date), badge, this.hint);
    const grid = h("div", { class: "grid" }, header, this.text, this.detail, this.box, this.legend);
    this.root = h("div", { class: "t2t inspector" }, grid);

    if (!weights.alpha) {
      this.detail.append(note("This system follows fixed rules: it has no attention or fusion weights to show."));
      return;
    }
    this.listen();
    this.pin(false);
    const numbers = this.words.filter((word) => word.copied && /^\d/.test(word.token));
    this.select(numbers.find((word) => data.tokens[word.index + 1] === "points") ?? this.words[0] ?? this.cells[0]);
  }

  buildTable(table) {
    const lines = table.rows.map(({ entity, values }) => {
      const row = { entity, table, index: this.rows.length, beta: h("th", { class: "beta", scope: "row" }) };
      row.cells = values.map((value, column) => {
        const node = h("td", { "data-row": row.index, "data-column": column }, value ?? "–");
        node.classList.toggle("name", column < 2);
        node.classList.toggle("none", value === null);
        return { node, row, column, value, heading: table.headings[column] };
      });
      row.beta.setAttribute("aria-label", entity);
      this.rows.push(row);
      return h("tr", {}, row.beta, row.cells.map((cell) => cell.node));
    });
    const headings = table.headings.map((text, column) =>
      h("th", { scope: "col", title: table.columns[column], class: column < 2 ? "name" : "" }, text),
    );
    const head = h("thead", {}, h("tr", {}, h("th", { class: "beta" }, this.weights.beta ? "β" : ""), headings));
    return h("table", {}, h("caption", {}, table.name), head, h("tbody", {}, lines));
  }

  listen() {
    const under = ({ target: { dataset } }) => this.words[dataset.word] ?? this.rows[dataset.row]?.cells[dataset.column];
    this.root.addEventListener("pointerover", (event) => this.pinned || this.select(under(event)));
    this.root.addEventListener("click", (event) => {
      const item = under(event);
      this.pin(Boolean(item) && !(this.pinned && item === this.selected));
      this.select(item);
    });
    this.root.addEventListener("keydown", (event) => {
      const move = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[event.key];
      if (event.key === "Escape") this.pin(false);
      if (!move) return;
      event.preventDefault();
      event.stopPropagation(); // JupyterLab would move to another cell
      const item = this.neighbour(event.target === this.text, ...move);
      this.select(item);
      item?.node.scrollIntoView({ block: "nearest", inline: "nearest" });
    });
  }

  neighbour(inText, down, right) {
    const { row, column, index } = this.selected;
    if (inText) return this.words[row ? 0 : index + right + down];
    if (!row) return this.cells[0];
    const cells = this.rows[row.index + down]?.cells;
    return cells?.[Math.min(column + right, cells.length - 1)];
  }

  pin(pinned) {
    this.pinned = pinned;
    this.hint.textContent = pinned
      ? "Pinned: click it again or press Esc to let go."
      : "Point at a word or a cell, or use the arrow keys. Click to pin.";
  }

  select(item) {
    if (!item || item === this.selected) return;
    this.selected?.node.classList.remove("selected");
    this.selected = item;
    item.node.classList.add("selected");
    item.row ? this.showCell(item) : this.showWord(item);
  }

  showWord({ index, token }) {
    const { alpha, beta, gamma, copy } = this.weights;
    const at = (weights, cell) => weights(index, cell.row.index, cell.column);
    for (const word of this.words) shade(word.node, 0);
    for (const row of this.rows) {
      const rowWeight = beta?.(index, row.index) ?? 0;
      row.beta.textContent = rowWeight ? `${rowWeight}%` : "";
      row.beta.style.backgroundSize = `${rowWeight}% 70%`;
      for (const cell of row.cells) {
        shade(cell.node, at(alpha, cell), "accent");
        cell.node.style.backgroundSize = `${rowWeight >= FAINT ? at(gamma, cell) : 0}% 3px`;
      }
    }
    const top = largest(this.cells, (cell) => at(alpha, cell));
    const rows = largest(this.rows, (row) => beta?.(index, row.index) ?? 0);
    const [[row]] = rows;
    const meters = (list, label, colour) => list.map(([item, weight]) => meter(label(item), weight, colour));
    const label = (cell) => `${cell.heading} ${shown(cell)}`;
    const dual = beta
      ? [
          card("β: which row", meters(rows, (r) => r.entity, "beta")),
          card(`γ: which cell of ${row.entity}`, meters(largest(row.cells, (c) => at(gamma, c)), label, "ink")),
        ]
      : [card("β and γ", note("This model attends to all cells at once; it does not choose a row first."))];
    this.detail.replaceChildren(
      card(`“${token}”`, meter("copy", copy(index), "muted"), meter("generate", 100 - copy(index), "muted")),
      ...dual,
      card(beta ? "α = β × γ" : "α", meters(top, (cell) => `${cell.row.entity}, ${label(cell)}`, "accent")),
    );
    this.legend.replaceChildren(
      this.scale("α, a cell's attention", "accent"),
      ...(beta ? [this.key("beta", "β, a row's share"), this.key("gamma", `γ, in rows with β ≥ ${FAINT}%`)] : []),
      h("span", {}, h("span", { class: "copied" }, "word"), " copy probability ≥ 50%"),
    );
  }

  showCell(cell) {
    const { alpha, fusion, row_attention: inRow, column_attention: inColumn, time_attention: inTime } = this.weights;
    const { row, column } = cell;
    const { dimensions, earlier } = this.data;
    const alongRow = (other) => inRow(row.index, column, other.column);
    const alongColumn = (other) => inColumn(row.index, column, other.row.index);
    const rowMates = row.cells.filter((other) => other !== cell);
    const columnMates = this.rows.filter((r) => r.table === row.table && r !== row).map((r) => r.cells[column]);

    for (const word of this.words) shade(word.node, alpha(word.index, row.index, column), "accent");
    for (const { beta, cells } of this.rows) {
      beta.textContent = "";
      for (const node of [beta, ...cells.map((other) => other.node)]) {
        shade(node, 0);
        node.style.backgroundSize = "";
      }
    }
    if (inRow) for (const other of rowMates) shade(other.node, alongRow(other), "row");
    if (inColumn) for (const other of columnMates) shade(other.node, alongColumn(other), "column");

    const dimension = (name, title, present, empty, meters) => {
      if (!present) return card(title, note(`This model has no ${name} encoder.`));
      const lines = meters().map(([label, weight]) => meter(label, weight, name));
      return card(title, lines.length ? lines : note(empty));
    };
    this.detail.replaceChildren(
      card(
        `${row.entity}, ${cell.heading} ${shown(cell)}`,
        fusion
          ? dimensions.map((name, view) => meter(`${name} weight`, fusion(row.index, column, view), name))
          : note("This model has no fusion gate."),
      ),
      dimension("row", "Along its row", inRow, "It has no neighbour.", () =>
        largest(rowMates, alongRow).map(([other, weight]) => [`${other.heading} ${shown(other)}`, weight]),
      ),
      dimension("column", "Along its column", inColumn, "It has no neighbour.", () =>
        largest(columnMates, alongColumn).map(([other, weight]) => [`${other.row.entity}: ${shown(other)}`, weight]),
      ),
      dimension("time", "Back in time", inTime, "No earlier game is known.", () =>
        earlier[row.index].map(({ date, values }, k) => [`${date}: ${values[column] ?? "–"}`, inTime(row.index, column, k)]),
      ),
    );
    this.legend.replaceChildren(
      ...(inRow ? [this.scale("row attention", "row")] : []),
      ...(inColumn ? [this.scale("column attention", "column")] : []),
      this.scale("α that each word gave this cell", "accent"),
    );
  }

  scale(label, colour) {
    const steps = [1, 10, 25, 50, 100].map((percent) => {
      const step = h("span", { class: "step" }, `${percent}%`);
      shade(step, percent, colour);
      return step;
    });
    return h("span", {}, steps, " ", label);
  }

  key(kind, label) {
    return h("span", {}, h("span", { class: `key ${kind}` }), " ", label);
  }
}

async function render({ model, el }) {
  const data = model.get("data");
  const unpacked = Object.entries(data.weights).map(async ([name, packed]) => [name, await unpack(packed)]);
  el.append(new Inspector(data, Object.fromEntries(await Promise.all(unpacked))).root);
}

export default { render };

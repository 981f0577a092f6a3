// One text with its tables and weights, as readings.py sends it. Weights are whole percentages.

// A packed array as a function of its indices.
async function unpack({ shape: [, rows = 1, columns = 1], deflated }) {
  const bytes = Uint8Array.from(atob(deflated), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const values = new Uint8Array(await new Response(stream).arrayBuffer());
  return (i, j = 0, k = 0) => values[(i * rows + j) * columns + k] ?? 0;
}

export const valueOf = (value) => value ?? "–";
export const shortLabel = (cell) => `${cell.heading} ${valueOf(cell.value)}`;
export const longLabel = (cell) => `${cell.row.name}, ${shortLabel(cell)}`;
// For narrow lists, where the end of a label may be cut.
export const listLabel = (cell) => `${shortLabel(cell)} · ${cell.row.name}`;
export const endsSentence = (token) => [".", "!", "?"].includes(token);

export class Reading {
  // `known` are earlier readings, whose weights need no second unpacking.
  static async of(data, known) {
    const unpacked = async () =>
      Object.fromEntries(await Promise.all(Object.entries(data.weights ?? {}).map(async ([name, part]) => [name, await unpack(part)])));
    return new Reading(data, known.find(({ key }) => key === data.key)?.weights ?? (await unpacked()));
  }

  constructor(data, weights) {
    Object.assign(this, { dimensions: [], earlier: [], alternatives: [], sources: [], gamesAgo: [], choices: [], overruled: [] }, data, { weights, rows: [], edits: [] });
    this.tables = data.tables.map((table) => ({ ...table }));
    for (const table of this.tables) {
      table.rows = table.rows.map(({ entity, values }) => {
        const row = { entity, table, index: this.rows.length, origin: data.origins[this.rows.length] };
        row.cells = values.map((value, column) => ({ row, column, value, heading: table.headings[column], type: table.columns[column] }));
        this.rows.push(row);
        return row;
      });
    }
    this.cells = this.rows.flatMap((row) => row.cells);
    // A card has room for a surname, so that stands for the row unless another row shares it.
    const short = this.rows.map(({ entity, table, cells }) => (table.names === 2 && entity.endsWith(` ${cells[1].value}`) ? cells[1].value : entity));
    this.rows.forEach((row, place) => (row.name = short.indexOf(short[place]) === short.lastIndexOf(short[place]) ? short[place] : row.entity));
  }

  // `edits` are the changed cells as [row, column, games ago]; tonight is -1.
  alter({ edited, editedEarlier }) {
    for (const [row, column, was] of edited) this.cell([row, column]).was = was;
    this.edits = [...edited.map(([row, column]) => [row, column, -1]), ...editedEarlier];
  }

  get traced() {
    return Boolean(this.weights.alpha);
  }

  word(position) {
    return this.printed[position];
  }

  // `column` is a place or a record type.
  cell([row, column]) {
    const cells = this.rows[row]?.cells;
    return typeof column === "string" ? cells.find(({ type }) => type === column) : cells?.[column];
  }

  alpha(position, cell) {
    return this.weights.alpha?.(position, cell.row.index, cell.column) ?? 0;
  }

  isRuled(position) {
    return this.choices[position] === 1;
  }

  // Whether a rule chose the word, or forbade what the network preferred. Its attention is then all zero.
  isGuided(position) {
    return this.isRuled(position) || Boolean(this.overruled[position]);
  }

  ruleAt(position) {
    return this.rules.find(({ stop }) => position < stop);
  }

  copiesByRule(position, cell) {
    return this.isGuided(position) && this.cell(this.sources[position] ?? []) === cell;
  }

  // The cell that a word copied, or else attended to most; as in cells.py.
  cellOf(position) {
    if (this.sources[position]) return this.cell(this.sources[position]);
    if (this.isGuided(position)) return this.cell([this.ruleAt(position).row, 0]);
    return this.cells.reduce((best, cell) => (this.alpha(position, cell) > this.alpha(position, best) ? cell : best));
  }

  // Whether a word copied this cell from an earlier game.
  recalls(position, cell) {
    return this.gamesAgo[position] > 0 && this.cellOf(position) === cell;
  }

  // The same cell in another reading, whose model may derive other columns.
  twin(cell) {
    return this.rows.find((row) => row.origin === cell.row.origin)?.cells.find((own) => own.type === cell.type);
  }

  errorsAt(position) {
    return this.errors.filter(({ start, end }) => start <= position && position < end);
  }

  groundsAt(position) {
    return this.grounds.filter(({ start, end }) => start <= position && position < end);
  }

  claimAt(position) {
    return this.past.claims.find(({ start, end }) => start <= position && position < end);
  }

  // The tokens before the step that wrote this one: "Trail Blazers" is one step.
  before(position) {
    const step = (place) => JSON.stringify([this.alternatives[place], this.sources[place]]);
    while (position > 0 && this.sources[position] && step(position) === step(position - 1)) position -= 1;
    return this.tokens.slice(0, position);
  }
}

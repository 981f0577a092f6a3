// The Time view: one row's earlier games, what the model made of them, and which of them decide a claim.
import { reveal } from "../reveal.js";
import { FULL_SCALE, METHODS, nats, NEGLIGIBLE, UNMEASURED, wordsToAttribute } from "./attribution.js";
import { arrows, card, choice, counted, h, keys, largest, meter, note, notice, paint, quoted, sample, scale, swatch, tint } from "./dom.js";
import { datedAlpha, inPrompt, sharesCard } from "./prompt.js";
import { textKeys } from "./prose.js";
import { longLabel, shortLabel, valueOf } from "./reading.js";
import { ruleCards } from "./rules.js";
import { datesCard } from "./words.js";

const CHARTED = 12; // earlier games with room for their dates, as in time_figure.py; the table has them all
const sizeOf = (value) => Math.abs(Number(value)) || 0;
const day = (date) => date.replace(/^\d{4}-(?=.{5}$)/, ""); // a month or a year stays whole

const wasRead = (reading, cell, ago) => ago >= 0 && ago < (reading.earlier[cell.row.index]?.length ?? 0) && (!reading.prompt || (ago + 1 < reading.prompt.dates && inPrompt(reading, cell, ago + 1)));

// Each filled cell of each earlier game that the model read, as { cell, ago }.
const readCells = (reading) =>
  reading.cells.flatMap((cell) => (reading.earlier[cell.row.index] ?? []).flatMap(({ values }, ago) => (values[cell.column] != null && wasRead(reading, cell, ago) ? { cell, ago } : [])));

// What a word read of an earlier cell, in percent: by copying it, and through the time encoder. attribution.py does the same.
function reaching(reading, word, { cell, ago }) {
  const { weights, dimensions } = reading;
  const { row, column } = cell;
  if (reading.prompt) return datedAlpha(reading, word, cell, ago + 1);
  const share = weights.fusion?.(row.index, column, dimensions.indexOf("time")) ?? 100 / dimensions.length;
  const encoded = (share * weights.time_attention(row.index, column, ago)) / 100;
  const reached = reading.recalls(word, cell) ? weights.dates(word, ago + 1) + (weights.dates(word, 0) * encoded) / 100 : encoded;
  return (weights.alpha(word, row.index, column) * reached) / 100;
}

// δ in the column that the word copied from an earlier game, and the time encoder's attention elsewhere.
const earlierWeight = (reading, word, { cell, ago }) =>
  reading.prompt ? reaching(reading, word, { cell, ago }) : reading.recalls(word, cell) ? reading.weights.dates(word, ago + 1) : reading.weights.time_attention?.(cell.row.index, cell.column, ago);

function pastLabel(reading, { cell, ago }) {
  const { date, values } = reading.earlier[cell.row.index][ago];
  return `${day(date)} ${cell.heading} ${valueOf(values[cell.column])} · ${cell.row.name}`;
}

export function claimCard({ text, about, verdict, expected, games }) {
  const outcome = h("p", { class: verdict === "contradicted" ? "wrong-verdict" : null }, h("b", {}, verdict), `: ${about}`, expected && `; true is: ${expected}`);
  const basis = games.length ? games.map((game) => h("p", { class: "note label", title: game }, game)) : note("The known games do not decide it.");
  return card(`Claim: “${text}”`, outcome, basis);
}

function attentionCards(app, cell) {
  const { reading, word } = app;
  const { fusion, time_attention: attention } = reading.weights;
  if (reading.prompt && reading.tokens.length) return [sharesCard(reading, word), reachedCard(reading, word)];
  if (!attention) return [card("No time attention", note("This system has no time encoder that weighs earlier games."))];
  const { row, column } = cell;
  const lines = reading.earlier[row.index].map(({ date, values }, ago) => meter(`${date}: ${valueOf(values[column])}`, attention(row.index, column, ago), "time"));
  const weight = fusion && meter("its time weight", fusion(row.index, column, reading.dimensions.indexOf("time")), "muted");
  const own = card(longLabel(cell), weight, lines.length ? lines : note("No earlier game is known."));
  if (!reading.tokens.length) return [own];
  const source = reading.cell(reading.sources[word] ?? []);
  if (source && source.column >= source.row.table.given && !reading.past.rows[source.row.index].columns.includes(source.column)) {
    return [own, card(`Copied from ${shortLabel(source)}`, note("This cell was worked out before the network read the tables. It has no earlier values to attend to."))];
  }
  if (reading.isGuided(word)) return [own, ruleCards(app)[0]];
  return [datesCard({ reading, word }), own, reachedCard(reading, word)];
}

function reachedCard(reading, word) {
  const places = readCells(reading);
  const total = Math.round(places.reduce((sum, place) => sum + reaching(reading, word, place), 0));
  const leading = largest(places, (place) => Math.round(reaching(reading, word, place))).filter(([, percent]) => percent > 0);
  const reached = leading.map(([place, percent]) => meter(pastLabel(reading, place), percent, "time"));
  return card(`Earlier games behind ${quoted(reading.word(word))}: ${total}%`, reached.length ? reached : note("No earlier cell gave this word as much as 1%."));
}

// What `method` found for the selected word: a value for each { cell, ago }, and the largest size.
function attributedPast(reading, found, method) {
  const value = ({ cell, ago }) => found.methods[method][cell.row.index][cell.column][ago];
  const leading = largest(readCells(reading), (place) => value(place) ?? 0);
  return { ...found, value, leading, most: Math.max(FULL_SCALE, Math.abs(leading[0][1])) };
}

function attributionCards({ reading, word }, { leading, most, games, total }, method) {
  const line = (label, size, full) => meter(label, (100 * Math.abs(size)) / full, size < 0 ? "rival" : "accent", nats(size));
  const whole = largest(reading.rows.flatMap((row) => reading.earlier[row.index].map(({ date }, ago) => ({ row, date, ago }))), ({ row, ago }) => games[row.index][ago] ?? 0);
  return [
    card(`${METHODS[method]} of ${quoted(reading.word(word))}`, leading.map(([place, size]) => line(pastLabel(reading, place), size, most))),
    card(`Whole games occluded (all: ${nats(total)})`, whole.map(([{ row, date }, size]) => line(`${day(date)} · ${row.name}`, size, Math.max(FULL_SCALE, Math.abs(whole[0][1]))))),
  ];
}

// Oldest on the left, tonight on the right.
function timeChart({ reading, word }, cell, decides) {
  const { row, column } = cell;
  const isCopy = reading.recalls(word, cell);
  const games = [{ date: "tonight", values: row.cells.map(({ value }) => value) }, ...reading.past.rows[row.index].games.slice(0, CHARTED)];
  const most = Math.max(...games.map(({ values }) => sizeOf(values[column]))) || 1;
  const bars = games.map(({ date, title, values }, place) => {
    const ago = place - 1;
    const isRead = wasRead(reading, cell, ago);
    const percent = isRead ? earlierWeight(reading, word, { cell, ago }) : null;
    const kind = `game ${place ? "" : "tonight"} ${isRead ? "read" : ""} ${decides(column, ago) ? "decides" : ""}`;
    const style = `height:${(100 * sizeOf(values[column])) / most}%;--share:${25 + 0.75 * (percent ?? 0)}%`;
    return h(
      "div",
      { class: kind, title: `${date}${title ? `, ${title}` : ""}: ${valueOf(values[column])}` },
      h("div", { class: "plot" }, h("span", { class: "value" }, valueOf(values[column])), h("span", { class: "amount", style })),
      h("span", { class: "date" }, place ? day(date) : date),
      h("b", {}, percent == null ? "" : `${percent}%`),
    );
  });
  const known = reading.past.rows[row.index].games.length;
  const axis = h("div", { class: "game axis" }, h("div", { class: "plot" }, h("strong", {}, cell.heading), known > CHARTED && `last ${CHARTED} of ${known}`), h("span", {}), h("span", {}, reading.prompt ? "α" : isCopy ? "δ of the copy" : reading.weights.time_attention ? "attention" : ""));
  const label = `${longLabel(cell)}, and in earlier games`;
  return h("div", { class: "timeline", role: "img", "aria-label": label }, axis, bars.reverse());
}

// The table of a row's games, and its cells as { node, cell, ago }.
function timeTable({ reading, data }, row) {
  const { games, columns } = reading.past.rows[row.index];
  const items = [];
  const line = ({ date, title, values }, ago) => {
    const cells = columns.map((column) => {
      const isEdited = reading.edits.some(([i, j, k]) => i === row.index && j === column && k === ago);
      const node = h("td", { "data-past-column": column, "data-ago": ago, class: isEdited ? "edited" : null }, valueOf(values[column]));
      items.push({ node, cell: row.cells[column], ago });
      return node;
    });
    return h("tr", { class: ago < 0 ? "tonight" : null }, h("th", { class: "name entity", scope: "row", title }, h("span", { class: "label" }, date, " ", h("span", { class: "note" }, title))), cells);
  };
  const headings = columns.map((column) => h("th", { scope: "col" }, row.cells[column].heading));
  const head = h("tr", { class: "headings" }, h("th", { class: "name title" }, counted(games.length, "earlier game")), headings);
  const tonight = line({ date: "tonight", title: data.title, values: row.cells.map(({ value }) => value) }, -1);
  return { row, items, node: h("table", {}, h("tbody", {}, head, tonight, games.map(line))) };
}

export function timeView(app) {
  const { reading, prose } = app;
  const { past, weights } = reading;
  if (past.rows.every(({ games }) => !games.length)) return { stage: notice("No earlier game is known. Give the model a history to see one here.") };
  const canAttribute = (weights.time_attention || reading.prompt) && reading.tokens.length > 0 && readCells(reading).length > 0;
  const modes = { attention: METHODS.attention, ...(canAttribute && { integrated_gradients: "Gradients", occlusion: METHODS.occlusion }) };
  const mode = app.mode(modes);
  const attributing = mode === "attention" ? {} : wordsToAttribute(app, "time", reading.pastAttributions);
  for (const { start, end } of past.claims) prose.words.slice(start, end).forEach(({ node }) => node.classList.add("about-past"));

  let shown, table;
  const choose = (cell, how) => cell && app.point({ cell, focus: "cell" }, how);
  const inRow = (row) => row && (row.cells.find(({ type }) => type === shown.type) ?? row.cells[0]);
  const under = (how) => (event) => choose(shown.row.cells[event.target.dataset.pastColumn], how);
  const walk = (down, right) => {
    const { columns } = past.rows[shown.row.index];
    choose(down ? inRow(reading.rows[shown.row.index + down]) : shown.row.cells[columns[columns.indexOf(shown.column) + right]], "key");
  };
  const options = reading.tables.map(({ name, rows }) => h("optgroup", { label: name }, rows.map(({ index, entity }) => h("option", { value: index }, entity))));
  const menu = h("select", { "aria-label": "Row", "data-key": "Row", onchange: () => (app.pin(true), choose(inRow(reading.rows[menu.value]), "key")) }, options);
  const chart = h("div", {});
  const attributes = { tabindex: 0, role: "group", "aria-label": "Earlier games", "data-key": "Earlier games", onkeydown: keys(arrows(walk)) };
  const games = h("div", { class: "box", onpointerover: under("hover"), onclick: under("click"), ...attributes }, chart);

  return {
    ...attributing,
    stage: h("div", { class: "time" }, games),
    tools: [menu, canAttribute && choice("Colour by", modes, mode, (chosen) => (app.setMode(chosen), app.panel.opened?.()))],
    hint: attributing.hint ?? "Point at a word or a column.",
    reveal: () => reveal(games, chart),
    update() {
      const claim = past.claims[past.about[app.word]];
      const found = mode !== "attention" && !reading.isRuled(app.word) && reading.pastAttributions[app.word] && attributedPast(reading, reading.pastAttributions[app.word], mode);
      const { row, column } = app.focus === "cell" ? app.cell : found && !claim && Math.abs(found.leading[0][1]) >= NEGLIGIBLE ? found.leading[0][0].cell : reading.cell(past.cells[app.word] ?? [0, 0]);
      const line = past.rows[row.index];
      shown = row.cells[line.columns.includes(column) ? column : line.first];
      const decides = (at, ago) => Boolean(claim?.cells.some(([i, j, k]) => i === row.index && j === at && k === ago));

      menu.value = row.index;
      chart.replaceChildren(line.games.length ? timeChart(app, shown, decides) : notice(`No earlier game of ${row.entity} is known.`));
      if (table?.row !== row) games.replaceChildren(chart, line.games.length ? (table = timeTable(app, row)).node : ((table = null), ""));
      const fill = (place) => {
        if (mode === "attention") return tint(earlierWeight(reading, app.word, place) ?? 0, "time");
        const size = found ? found.value(place) : 0;
        return size === null ? UNMEASURED : tint(Math.round((100 * Math.abs(size)) / (found?.most ?? 1)), size < 0 ? "rival" : "accent");
      };
      for (const item of table?.items ?? []) {
        paint(item, wasRead(reading, item.cell, item.ago) ? fill(item) : null);
        item.node.classList.toggle("decides", decides(item.cell.column, item.ago));
        item.node.classList.toggle("linked", item.ago < 0 && item.cell === shown);
      }
      const measuredCards = () => (reading.isRuled(app.word) ? ruleCards(app) : found ? attributionCards(app, found, mode) : attributing.waiting());
      const steps = (sign) => (percent) => nats((sign * found.most * percent) / 100);
      return {
        figure: "time",
        drawn: { row: row.index, column: shown.column, method: mode },
        cards: [claim && claimCard(claim), mode === "attention" ? attentionCards(app, shown) : measuredCards()],
        legend: [
          found ? [scale("for the word", "accent", true, steps(1)), scale("against it", "rival", true, steps(-1))] : mode === "attention" && (weights.time_attention || reading.prompt) && scale(reading.prompt ? "α" : "time attention", "time"),
          swatch("line", reading.prompt ? "not in the prompt" : "not read by the time encoder"),
          past.claims.length > 0 && [sample("about-past", "about the past"), sample("decides", "decides it", "game")],
          textKeys(reading),
        ],
      };
    },
  };
}

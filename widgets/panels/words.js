// The Words view: where a word looked, and which words looked at a cell.
import { button, card, counted, h, largest, LISTED, meter, meters, note, quoted, sample, scale, swatch, tint } from "./dom.js";
import { encodingCards, neighbourFill, neighbourScales } from "./fusion.js";
import { headsCard, headsChoice, leftOutFill, leftOutKey, sharesCard } from "./prompt.js";
import { textKeys } from "./prose.js";
import { listLabel, shortLabel, valueOf } from "./reading.js";
import { BY_RULE, chooser, groundsKey, paintGrounds, ruleCards } from "./rules.js";

const FAINT = 5; // below this beta a row's gamma is noise, and below this gamma its line is a speck
const GROUND = 20; // the tint of a cell that supports a claim
export const RULES_ONLY = "This system follows fixed rules: it has no attention, fusion weights or search to show.";

export function paintAttention({ box, reading, word }) {
  if (reading.isGuided(word)) return paintGrounds({ box, reading, word });
  const { beta, gamma } = reading.weights;
  box.paintRows(beta ? "β" : "", (row) => beta?.(word, row.index) ?? 0);
  const grounds = new Set(reading.groundsAt(word).flatMap(({ cells }) => cells.map((place) => reading.cell(place))));
  box.paint((cell) => {
    const fill = tint(grounds.has(cell) ? GROUND : reading.alpha(word, cell), "accent") ?? leftOutFill(reading, cell);
    const share = gamma && beta(word, cell.row.index) >= FAINT ? gamma(word, cell.row.index, cell.column) : 0;
    if (share < FAINT) return fill;
    return { ...fill, css: `linear-gradient(var(--t2t-ink) 0 0) left bottom / ${share}% 2px no-repeat ${fill?.css ?? ""}` };
  });
}

function verdicts(app) {
  const { reading, word } = app;
  const errors = reading.errorsAt(word).map(({ about, expected }) => ["Wrong", `${about}; the table says ${expected}.`]);
  const refusals = reading.refusals
    .filter(({ position }) => position === word)
    .map(({ refused, about, expected, sentence }) => [
      "Guard",
      `refused “${refused}” (${about}${expected ? `: ${expected}` : ""}) in “${sentence}”`,
    ]);
  const grounds = reading.groundsAt(word).map(({ about }) => ["Supported", `${about}.`]);
  const said = [...errors, ...grounds, ...refusals].map(([kind, text]) => h("p", { class: `verdict ${kind.toLowerCase()}-verdict` }, h("b", {}, kind, ": "), text));
  const games = reading.claimAt(word)?.games.length;
  return games ? [button(`Decided by ${counted(games, "earlier game")}`, () => app.show("time"), { class: "link" }), ...said] : said;
}

function rivalsCard(app) {
  const { reading, word, kernel } = app;
  const lines = reading.alternatives[word].map(([rival, percent]) => {
    const prefix = [...reading.before(word), ...rival.split(" ")];
    const own = prefix.every((token, position) => token === reading.tokens[position]);
    const isAstray = reading.phrasebook && reading.forced; // the phrasebook cannot go on from another's text
    if (own || isAstray || rival === "</s>") return meter(own ? h("strong", {}, rival) : quoted(rival), percent, own ? "ink" : "muted");
    const attributes = { class: "link", title: `Write on from “${rival}” instead` };
    return meter(kernel.button(rival, () => app.change({ prefix }), attributes), percent, "muted");
  });
  return card(reading.rules.length ? "Likeliest allowed words" : "Likeliest words", lines);
}

// For a copy from an earlier game, the third factor of its attention.
export function datesCard({ reading, word }) {
  if (!reading.gamesAgo[word]) return null;
  const { row, column, value, heading } = reading.cellOf(word);
  const dates = [["tonight", value], ...reading.earlier[row.index].map(({ date, values }) => [date, values[column]])];
  const lines = dates.map(([date, own], ago) => meter(`${date}: ${valueOf(own)}`, reading.weights.dates(word, ago), "time"));
  return card(`δ: which date of ${heading}`, lines);
}

export function wordCards(app) {
  const { reading, word } = app;
  if (!reading.tokens.length) return [card("No words", note("This text is empty."))];
  const title = quoted(reading.word(word));
  if (!reading.traced) return [card(title, verdicts(app)), card("No weights", note(RULES_ONLY))];
  if (reading.isGuided(word)) return ruleCards(app, verdicts(app)).toSpliced(1, 0, !reading.isRuled(word) && rivalsCard(app));
  const { beta, gamma, copy, chance, on_cells } = reading.weights;
  if (reading.prompt) {
    const own = card(title, meter("its chance", chance(word), "ink"), meter("attention on cells", on_cells(word), "muted"), verdicts(app));
    return [own, sharesCard(reading, word), card(reading.prompt.dates > 1 ? "α, over all of a cell's dates" : "α", meters(reading.cells, (cell) => reading.alpha(word, cell), listLabel, "accent")), rivalsCard(app), headsCard(reading)];
  }
  const rowWeight = (row) => beta(word, row.index);
  const row = beta && largest(reading.rows, rowWeight)[0][0];
  const dual = beta
    ? [
        card("β: which row", meters(reading.rows, rowWeight, ({ entity }) => entity, "beta")),
        card(`γ: which cell of ${row.name}`, meters(row.cells, ({ column }) => gamma(word, row.index, column), shortLabel, "ink")),
      ]
    : [card("β and γ", note("This model attends to all cells at once; it does not choose a row first."))];
  const said = verdicts(app);
  const how = [meter("copy", copy(word), "accent"), meter("generate", 100 - copy(word), "muted")];
  return [
    card(title, chooser(reading, word), how, said.length ? said : meter("its chance", chance(word), "ink")),
    datesCard(app),
    rivalsCard(app),
    ...dual,
    card(beta ? "α = β × γ" : "α", meters(reading.cells, (cell) => reading.alpha(word, cell), listLabel, "accent")),
  ];
}

export function usersCard(reading, cell, title = "Words that used it", colour = "accent") {
  const positions = reading.tokens.map((_, position) => position).filter((position) => reading.alpha(position, cell) > 0);
  // Between equal weights, a word that copied the cell comes first.
  const copied = (position) => Number(reading.cell(reading.sources[position] ?? []) === cell);
  positions.sort((a, b) => copied(b) - copied(a));
  const lines = meters(positions, (position) => reading.alpha(position, cell), (position) => quoted(reading.word(position)), colour);
  const ruled = reading.tokens.flatMap((_, position) => (reading.copiesByRule(position, cell) ? meter(quoted(reading.word(position)), 0, "rule", "by a rule") : []));
  const all = [...ruled.slice(0, 2), ...lines].slice(0, LISTED);
  return card(title, all.length ? all : note(reading.traced ? "No word gave it as much as 1%." : RULES_ONLY));
}

export const paintUsers = ({ prose, reading, cell }) => prose.paint((position) => (reading.copiesByRule(position, cell) ? BY_RULE : tint(reading.alpha(position, cell), "accent")));

export function wordsView(app) {
  const { box, prose, reading } = app;
  const { beta } = reading.weights;
  return {
    stage: box.node,
    tools: headsChoice(app),
    hint: "Point at a word or a cell, or use the arrow keys. Click to pin.",
    update() {
      if (app.focus === "cell" && reading.traced) {
        const [gate, ...dimensions] = encodingCards(reading, app.cell);
        paintUsers(app);
        box.paintRows();
        box.paint(neighbourFill(reading, app.cell));
        box.accuse();
        return {
          figure: "cell",
          cards: [!reading.prompt && [gate, dimensions], usersCard(reading, app.cell)],
          legend: [scale("α that each word gave the cell", "accent"), reading.rules.length > 0 && swatch("rule", "a rule copied it"), neighbourScales(reading)],
        };
      }
      prose.paint();
      paintAttention(app);
      box.accuse(reading.errorsAt(app.word).flatMap(({ cells }) => cells.flatMap((place) => reading.cell(place) ?? [])));
      return {
        figure: "word",
        cards: wordCards(app),
        legend: [
          reading.traced && scale("α, a cell's attention", "accent"),
          beta && [swatch("beta", "β, a row's share"), swatch("ink", `γ, where β ≥ ${FAINT}%`, "thin")],
          reading.grounds.length > 0 && swatch("accent", "the cells behind a claim"),
          groundsKey(reading),
          leftOutKey(reading),
          textKeys(reading),
          reading.errors.length > 0 && sample("evidence", "its evidence", "cell"),
        ],
      };
    },
  };
}

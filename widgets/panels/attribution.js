// The Attribution view: what each cell did to a word's chance, by three methods, and how far they agree.
import { card, choice, h, largest, meter, NEEDS_KERNEL, note, quoted, sample, scale, tint } from "./dom.js";
import { leftOutFill, leftOutKey } from "./prompt.js";
import { listLabel, longLabel } from "./reading.js";
import { groundsKey, paintGrounds, ruleCards, ruleKey } from "./rules.js";

export const METHODS = { integrated_gradients: "Integrated gradients", occlusion: "Occlusion", attention: "Attention" };
const SHORT_METHODS = { integrated_gradients: "gradients", occlusion: "occlusion", attention: "attention" };
export const UNMEASURED = { css: "repeating-linear-gradient(135deg, transparent 0 4px, var(--t2t-panel) 4px 7px)" };

export const NEGLIGIBLE = 0.01; // nats, as in attribution.py
export const FULL_SCALE = 0.1; // the fewest nats that fill a bar, so that a trifle looks like one

export const nats = (value) => `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(Math.abs(value) < 1 ? 3 : 2)}`;

// A method's value for each cell, the size that gets the full colour, and how to print a value.
function measured(reading, found, method) {
  const value = ({ row, column }) => found.methods[method][row.index][column];
  if (method === "attention") return { value, most: 1, print: (share) => `${Math.round(share * 100)}%` };
  return { value, most: Math.max(FULL_SCALE, ...reading.cells.map((cell) => Math.abs(value(cell) ?? 0))), print: nats };
}

function methodCard(app, found, method) {
  const { value, most, print } = measured(app.reading, found, method);
  const cells = app.focus === "cell" ? [[app.cell, value(app.cell)]] : largest(app.reading.cells, (cell) => value(cell) ?? 0);
  const lines = cells.map(([cell, size]) =>
    meter(listLabel(cell), (100 * Math.abs(size)) / most, size < 0 ? "rival" : "accent", size === null ? "–" : print(size)),
  );
  return card(method === "attention" ? `Attention of ${quoted(app.reading.word(app.word))}` : `${METHODS[method]}, in nats`, lines);
}

function agreementCard({ agreement, total, gap }) {
  const lines = agreement.map(([pair, spearman, shared]) =>
    h(
      "div",
      { class: "pairing" },
      h("span", { class: "label" }, pair.map((method) => SHORT_METHODS[method]).join(", ")),
      h("b", {}, shared === null ? "–" : `${Math.round(shared * 100)}%`),
      h("span", { class: "note" }, spearman?.toFixed(2) ?? "–"),
    ),
  );
  const sum = `All cells: ${nats(total)}; gradients off by ${nats(gap)}`;
  const head = h("div", { class: "pairing note" }, h("span", {}), h("span", { title: "How much of their weight both put on the same cells" }, "shared"), h("span", { title: "Spearman's rank correlation, which the many idle cells sway" }, "rank ρ"));
  return card("Agreement", head, lines, h("p", { class: "note label", title: sum }, sum));
}

// Attention and gradients answer different questions, which is plainest when they have opposite signs.
function contrary(reading, { methods }) {
  const [[cell, share]] = largest(reading.cells, ({ row, column }) => methods.attention[row.index][column]);
  if (share < 0.5 || !(methods.integrated_gradients[cell.row.index][cell.column] <= -NEGLIGIBLE)) return null;
  const why = "Attention says where the model read. Gradients average over the way from an empty table to this one, and along that way more of this cell made the word less likely. Occlusion tests the table as it is.";
  return h("span", { class: "contrary" }, h("b", {}, `${longLabel(cell)} has ${Math.round(share * 100)}% of the attention, yet a negative gradient. `), why);
}

// The part of a view that has the kernel attribute a word. `results` holds those done so far, by position.
export function wordsToAttribute(app, workOut, results) {
  const { prose, reading, kernel } = app;
  const known = Object.keys(results).map(Number);
  for (const position of known) prose.words[position].node.classList.add("known");
  const fetch = () => {
    if (app.focus === "word" && !results[app.word] && !reading.isRuled(app.word)) app.ask({ workOut, word: app.word }, `Attributing ${quoted(reading.word(app.word))}`);
  };
  const advice = kernel.live ? "Click the word, or press Enter, to work out what each cell did to its chance." : `Attributing this word ${NEEDS_KERNEL}`;
  return {
    hint: kernel.live ? "Click a word, or press Enter on it, to attribute it." : "Attributing other words needs a running kernel.",
    // Passing over other words on the way to the tables must not lose the result.
    hovers: (position) => !known.length || known.includes(position),
    activate: fetch,
    opened: kernel.live ? () => ((app.focus = "word"), fetch()) : null,
    waiting: () => card(quoted(reading.word(app.word)), note(advice)),
  };
}

export function attributionView(app) {
  const { box, reading } = app;
  const mode = app.mode(METHODS);
  const attributing = wordsToAttribute(app, "attribution", reading.attributions);
  return {
    ...attributing,
    stage: box.node,
    tools: choice("Colour by", METHODS, mode, (chosen) => app.setMode(chosen)),
    update() {
      if (reading.isRuled(app.word)) {
        paintGrounds(app);
        return { figure: "attribution", cards: ruleCards(app), legend: [groundsKey(reading), ruleKey(reading), sample("known", "attributed")] };
      }
      const found = reading.attributions[app.word];
      if (!found) {
        box.paint();
        return { figure: "attribution", cards: [attributing.waiting()], legend: [ruleKey(reading), sample("known", "attributed")] };
      }
      const { value, most, print } = measured(reading, found, mode);
      box.paint((cell) => leftOutFill(reading, cell) ?? (value(cell) === null ? UNMEASURED : tint(Math.round((100 * Math.abs(value(cell))) / most), value(cell) < 0 ? "rival" : "accent")));
      const steps = (sign) => (percent) => print((sign * most * percent) / 100);
      return {
        figure: "attribution",
        cards: [...["attention", "integrated_gradients", "occlusion"].map((method) => (method === "attention" && reading.isGuided(app.word) ? ruleCards(app)[0] : methodCard(app, found, method))), agreementCard(found)],
        legend: [
          scale(mode === "attention" ? "α" : "for the word", "accent", true, steps(1)),
          mode !== "attention" && scale("against it", "rival", true, steps(-1)),
          mode === "occlusion" && h("span", {}, h("span", { class: "swatch outlined", style: `background:${UNMEASURED.css}` }), " not measured"),
          sample("known", "attributed"),
          ruleKey(reading),
          leftOutKey(reading),
          contrary(reading, found),
        ],
      };
    },
  };
}

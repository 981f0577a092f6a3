// What the views show of a language model: the choice of heads, what its prompt held, and where a word looked.
import { card, h, meter, NEEDS_KERNEL, note, quoted, swatch } from "./dom.js";
import { listLabel } from "./reading.js";

const SHARES = [["its cell", "accent"], ["its row", "row"], ["its column", "column"], ["its earlier games", "time"], ["elsewhere", "muted"]];
const LEFT_OUT = { css: "repeating-linear-gradient(135deg, transparent 0 4px, var(--t2t-line) 4px 5px)" };

// A word's attention to a cell on one date; 0 is tonight.
export const datedAlpha = ({ weights, prompt }, word, { row, column }, date) => weights.dated(word, row.index, column * prompt.dates + date);
export const inPrompt = ({ weights }, { row, column }, date = 0) => weights.shown(row.index, column, date) > 0;
export const leftOutFill = (reading, cell) => (reading.prompt && cell.value !== null && !inPrompt(reading, cell) ? LEFT_OUT : null);

export function leftOutKey({ prompt }) {
  const mark = h("span", { class: "swatch outlined", style: `background:${LEFT_OUT.css}` });
  return prompt?.leftOut && h("span", { title: `The prompt leaves out ${prompt.leftOut}.` }, mark, " not in the prompt");
}

export function sharesCard(reading, word) {
  const lines = SHARES.map(([label, colour], share) => meter(label, reading.weights.shares(word, share), colour));
  return card(`${reading.sources[word] ? "From" : "Most attended:"} ${listLabel(reading.cellOf(word))}`, lines);
}

// The same in one line, for two models side by side.
export function sharesLine(reading, word) {
  if (word === null || !reading.traced || !reading.tokens.length || reading.isGuided(word)) return [];
  return [h("span", {}, quoted(reading.word(word))), ...SHARES.map(([label, colour], share) => swatch(colour, `${label.replace("its ", "")} ${reading.weights.shares(word, share)}%`, "dot"))];
}

export const headsCard = ({ prompt }) => card("Heads (layer.head)", note(prompt.chosen), prompt.heads === "auto" && note("They found the cells of an invented table best."));

export function headsChoice(app) {
  const { prompt } = app.reading;
  if (!prompt) return null;
  const [layer, head = ""] = /^\d+\.\d+$/.test(prompt.heads) ? prompt.heads.split(".") : [prompt.heads];
  const numbered = (name, count) => Array.from({ length: count }, (_, place) => [String(place), `${name} ${place}`]);
  const menu = (name, options, chosen, spec, usable = true) => {
    const attributes = { "aria-label": name, "data-key": name, disabled: usable && app.kernel.live ? null : "", title: app.kernel.live ? null : `This ${NEEDS_KERNEL}` };
    const onchange = ({ target }) => app.ask({ heads: spec(target.value) }, "Reading again");
    const listed = new Map([...options, ...(options.some(([value]) => value === chosen) ? [] : [[chosen, chosen]])]);
    return h("select", { ...attributes, onchange }, [...listed].map(([value, label]) => h("option", { value, selected: value === chosen ? "" : null }, label)));
  };
  return [
    menu("Layer", [["auto", "Best heads"], ["all", "All layers"], ...numbered("Layer", prompt.shape[0])], layer, (value) => value),
    menu("Head", [["", layer === "auto" ? "–" : "All heads"], ...numbered("Head", prompt.shape[1])], head, (value) => (value ? `${layer}.${value}` : layer), /^\d+$/.test(layer)),
  ];
}

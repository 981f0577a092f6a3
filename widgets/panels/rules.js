// Who chose a word. Where a rule did, every view shows the rule and its cells in place of the network's weights.
import { button, card, h, note, quoted, sample, swatch } from "./dom.js";
import { shortLabel } from "./reading.js";

export const BY_RULE = { css: "var(--t2t-rule)" };
export const ruleKey = (reading) => reading.rules.length > 0 && sample("ruled", "chosen by a rule");
export const groundsKey = (reading) => reading.rules.length > 0 && swatch("rule", "the cells behind a rule's word");

export function chooser(reading, word) {
  const say = (text) => h("p", { class: "chooser" }, h("b", {}, text));
  if (reading.isRuled(word)) return say("A rule chose it.");
  if (word < reading.given) return say("It was given as first words.");
  return reading.rules.length > 0 && say(`The network chose among ${reading.choices[word]}.`);
}

function whyNoAttention({ overruled }, word) {
  if (!overruled[word]) return note("No other word was allowed here, so the network's weights decided nothing.");
  return note(`Its attention was for words that the rules forbid here, such as ${quoted(overruled[word][0])} (${overruled[word][1]}%), so it is not shown.`);
}

export function paintGrounds({ box, reading, word }) {
  const cells = new Set(reading.ruleAt(word).cells.map((place) => reading.cell(place)));
  box.paintRows();
  box.paint((cell) => (cells.has(cell) ? BY_RULE : null));
}

// `said` is what the checker found at the word.
export function ruleCards(app, said = []) {
  const { reading, word } = app;
  const { entry, row, start, stop, cells } = reading.ruleAt(word);
  const places = Array.from({ length: stop - start }, (_, offset) => start + offset);
  const sentence = places.map((at) => [at > start && reading.spaces[at] ? " " : "", h(at === word ? "mark" : reading.isRuled(at) ? "span" : "b", {}, reading.word(at))]);
  const chosen = places.findLast((at) => at < word && !reading.isRuled(at));
  const back = reading.isRuled(word) && chosen !== undefined && button(`It follows from ${quoted(reading.word(chosen))}`, () => app.point({ word: chosen, focus: "word" }, "click"), { class: "link" });
  const grounds = cells.map((place) => reading.cell(place));
  const lines = [...new Set(grounds.map((cell) => cell.row))].map((own) => {
    const figures = grounds.filter((cell) => cell.row === own && cell.column >= own.table.names);
    return figures.length > 0 && h("p", {}, h("b", {}, own.name, ": "), figures.map(shortLabel).join(", "));
  });
  return [
    card(quoted(reading.word(word)), chooser(reading, word), said.length ? said : whyNoAttention(reading, word), back),
    card(`The rule “${entry}”, on ${reading.rows[row].name}`, h("p", { class: "sentence" }, sentence), note("The network had a choice at the bold words.")),
    card("The cells that make it true", lines.some(Boolean) ? lines : note("It states no figure.")),
  ];
}

// A text whose words can be pointed at, coloured and walked with the keyboard.
import { reveal } from "../reveal.js";
import { arrows, h, keys, paint, sample } from "./dom.js";
import { endsSentence } from "./reading.js";
import { ruleKey } from "./rules.js";

// As text.py does, for words that the kernel sent without their spacing.
export const joined = (tokens) => tokens.join(" ").replace(/ ([.,;:!?%)-]|'s)(?= |$)/g, "$1").replace(/([(-]) /g, "$1");

export function textKeys(reading) {
  return [
    reading.traced && sample("copied", "copied"),
    ruleKey(reading),
    reading.errors.length > 0 && sample("wrong", "wrong fact"),
    reading.refusals.length > 0 && sample("refused", "refused by the guard"),
  ];
}

export class Prose {
  // `on.point(position, how)` hears of the pointer and the keys. `runs` are differences from an earlier text.
  constructor(reading, on, { runs = [], label = "Summary", attribute = "data-word" } = {}) {
    Object.assign(this, { reading, on });
    this.words = reading.tokens.map((_, position) => {
      const node = h("span", { class: "word", [attribute]: position }, reading.word(position));
      node.classList.toggle("copied", Boolean(reading.sources[position]));
      node.classList.toggle("ruled", reading.isRuled(position));
      node.classList.toggle("wrong", reading.errorsAt(position).length > 0);
      node.classList.toggle("added", runs.some(({ start, stop }) => start <= position && position < stop));
      return { node };
    });
    const struck = (position) => [
      ...runs.filter((run) => run.start === position && run.lost.length).map((run) => h("del", {}, joined(run.lost))),
      ...reading.refusals
        .filter((refusal) => refusal.position === position)
        .map(({ refused }) => h("del", { class: "refused", "data-before": position }, refused)),
    ];
    const pieces = [...this.words, {}].map(({ node }, position) => {
      const lost = struck(position).map((words) => [" ", words]);
      // Without a space, a struck 18 and its successor 7 would read as 187.
      const isJoined = reading.spaces[position] === 0 && !(lost.length && node?.classList.contains("added"));
      return [lost, isJoined ? null : " ", node];
    });
    const under = (how) => (event) => {
      const position = event.target.getAttribute(attribute) ?? event.target.dataset.before;
      if (position != null && this.words[position]) on(Number(position), how);
    };
    const onkeydown = keys({
      ...arrows((down, right) => this.walk(down ? this.sentence(down) : (this.position ?? 0) + right)),
      Home: () => this.walk(0),
      End: () => this.walk(this.words.length - 1),
      Enter: () => this.words.length && on(this.position ?? 0, "enter"),
    });
    this.node = h(
      "div",
      { class: "text", tabindex: 0, role: "group", "aria-label": label, "data-key": label, onkeydown },
      pieces,
      !this.words.length && h("em", {}, "This text is empty."),
    );
    this.node.addEventListener("pointerover", under("hover"));
    this.node.addEventListener("click", under("click"));
  }

  // The first word of the next sentence, or of the one before.
  sentence(direction) {
    let position = (this.position ?? 0) + direction;
    while (position > 0 && this.words[position] && !endsSentence(this.reading.tokens[position - 1])) position += direction;
    return position;
  }

  walk(position) {
    if (this.words[position]) this.on(position, "key");
  }

  paint(fill = () => null) {
    this.words.forEach((word, position) => paint(word, fill(position)));
  }

  mark(position, kind = "selected") {
    this.words[this.position]?.node.classList.remove("selected", "linked");
    this.position = position;
    this.words[position]?.node.classList.add(kind);
  }

  reveal() {
    if (this.words[this.position]) reveal(this.node, this.words[this.position].node);
  }
}

// A text in which a rater marks errors. The answer has the form that t2tlib/studies/spans.py reads.
import { button, element } from "./element.js";

const NO_ERRORS = "none";
const UNFINISHED = "\nunfinished"; // ends an answer until its rater presses Next
const BETWEEN_WORDS = /([\p{White_Space}\x1c-\x1f]+)/u; // where Python's str.split() splits

export const isFinished = (answer) => Boolean(answer) && !answer.endsWith(UNFINISHED);
export const finished = (answer) => (isFinished(answer) ? answer : answer.slice(0, -UNFINISHED.length));

function parsedSpans(answer = "") {
  const lines = [...answer.matchAll(/^(\d+)-(\d+) ([^:\n]+)(?:: (.*))?$/gm)];
  return lines.map(([, start, end, kind, correction = ""]) => ({ start: +start, end: +end, kind, correction }));
}

function spanLine({ start, end, kind, correction }) {
  const tidy = correction.trim().replace(/\s+/g, " ");
  return `${start}-${end} ${kind}${tidy && `: ${tidy}`}`;
}

// Returns the text to mark and the controls that go under it. `save` gets the answer after each change.
export function marking(field, text, given, words, save) {
  let spans = parsedSpans(given);
  let done = spans.length > 0 && isFinished(given); // a correction to a finished text leaves it so
  let chosen = null; // { anchor, head }: the words that wait for a kind, both included
  let dragging = false;
  const range = () => ({ start: Math.min(chosen.anchor, chosen.head), end: Math.max(chosen.anchor, chosen.head) + 1 });
  const covers = (span, at) => span.start <= at && at < span.end;

  const tokens = [];
  const gaps = []; // the space after each word, so that a mark is one unbroken band
  const prose = element("p", { className: "text markable", tabIndex: 0, role: "application", ariaLabel: field.text });
  text.split(BETWEEN_WORDS).forEach((piece, index) => {
    const node = element("span", { textContent: piece });
    if (index % 2) gaps[tokens.length - 1] = node;
    else if (piece) node.dataset.word = tokens.push(node) - 1;
    prose.append(node);
  });
  const wordsOf = ({ start, end }) => tokens.slice(start, end).map((token) => token.textContent).join(" ");

  const kinds = field.options.map((kind, index) => {
    const choice = button(words[kind], () => mark(kind), { title: words[`${kind}_means`] });
    Object.assign(choice.dataset, { kind, key: index + 1 });
    return choice;
  });
  const hint = element("span", { className: "hint", ariaLive: "polite" });
  const listed = element("ol", { className: "marks" });
  const clean = element("input", { type: "checkbox", checked: given === NO_ERRORS, onchange: () => store() });

  function store() {
    done &&= spans.length > 0;
    if (spans.length) save(spans.map(spanLine).join("\n") + (done ? "" : UNFINISHED));
    else save(clean.checked ? NO_ERRORS : "");
  }

  function paint() {
    const style = (node, at, next) => {
      const holds = (span) => covers(span, at) && covers(span, next);
      node.dataset.kind = spans.find(holds)?.kind ?? "";
      node.classList.toggle("chosen", Boolean(chosen) && holds(range()));
    };
    tokens.forEach((token, at) => style(token, at, at));
    gaps.forEach((gap, at) => style(gap, at, at + 1));
    for (const choice of kinds) choice.disabled = !chosen;
    hint.textContent = chosen ? `“${wordsOf(range())}”` : words.how_to_mark;
  }

  function list() {
    clean.disabled = spans.length > 0;
    clean.checked &&= !clean.disabled;
    listed.replaceChildren(...spans.map(entry));
    paint();
  }

  function entry(span) {
    const options = field.options.map((value) => element("option", { value, selected: value === span.kind }, words[value]));
    const kind = element("select", { ariaLabel: words.kind }, ...options);
    kind.onchange = () => ((span.kind = kind.value), paint(), store());
    const correction = element("input", { type: "text", maxLength: 200, value: span.correction });
    correction.placeholder = correction.ariaLabel = words.correction;
    correction.oninput = () => ((span.correction = correction.value), store());
    const remove = () => {
      spans = spans.filter((other) => other !== span);
      list();
      store();
      prose.focus({ preventScroll: true });
    };
    return element("li", {}, element("q", {}, wordsOf(span)), kind, correction, button(words.remove, remove));
  }

  // A word has one error at most, so a new mark takes the place of those that it overlaps.
  function mark(kind) {
    const { start, end } = range();
    const apart = (span) => span.end <= start || end <= span.start;
    const correction = spans.find((span) => !apart(span))?.correction ?? "";
    spans = [...spans.filter(apart), { start, end, kind, correction }].sort((a, b) => a.start - b.start);
    [chosen, cursor] = [null, end - 1];
    list();
    store();
    prose.focus({ preventScroll: true });
  }

  let cursor = -1; // where the arrow keys go on from
  function choose(at, extend) {
    chosen = { anchor: extend && chosen ? chosen.anchor : at, head: (cursor = at) };
    paint();
  }

  const wordAt = ({ target }) => (target.dataset.word === undefined ? null : +target.dataset.word);
  let byFinger = false; // a finger that drags scrolls the page, so it taps twice instead
  prose.onpointerdown = (event) => {
    byFinger = event.pointerType === "touch";
    dragging = !byFinger && event.button === 0 && wordAt(event) !== null;
    if (dragging) choose(wordAt(event), event.shiftKey);
  };
  prose.onpointerover = (event) => {
    dragging &&= event.buttons === 1;
    if (dragging && wordAt(event) !== null) choose(wordAt(event), true);
  };
  prose.onclick = (event) => {
    if (byFinger && wordAt(event) !== null) choose(wordAt(event), chosen?.anchor === chosen?.head);
  };
  prose.onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (step) choose(Math.min(Math.max(cursor + step, 0), tokens.length - 1), event.shiftKey);
    else if (chosen && field.options[event.key - 1]) mark(field.options[event.key - 1]);
    else if (event.key === "Escape") (chosen = null), paint();
    else return;
    event.preventDefault();
  };

  list();
  const palette = element("div", { className: "palette" }, hint, ...kinds);
  const verdict = element("label", { className: "clean" }, clean, words.no_errors);
  const onward = element("p", { className: "onward" }, words.finish_marks);
  return [element("div", {}, prose, palette), element("div", {}, listed, onward, verdict)];
}

export const kindsExplained = (kinds, words) =>
  element("ol", {}, ...kinds.map((kind) => element("li", {}, element("b", {}, words[kind]), `: ${words[`${kind}_means`]}`)));

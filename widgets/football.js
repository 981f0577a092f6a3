// Two reports and the trace of one sentence.
import { element } from "./element.js";

// The sentence with its outermost slots marked. Offsets count code points, as Python's do.
function marked(sentence) {
  const characters = [...sentence.text];
  const pieces = [];
  let position = 0;
  for (const slot of sentence.slots) {
    if (slot.start < position) continue;
    pieces.push(characters.slice(position, slot.start).join(""), element("span", { className: "slot" }, slot.text));
    position = slot.end;
  }
  return [...pieces, characters.slice(position).join("")];
}

// Lets a long path break after its slashes.
const path = (text) => text.split(/(?<=\/)/).flatMap((step) => [step, element("wbr")]);
const code = (text) => element("code", {}, text);
const quiet = (...text) => element("span", { className: "quiet" }, ...text);
const list = (items) => element("ul", {}, ...items.map((parts) => element("li", {}, ...parts)));

function trace(sentence, meanings) {
  const slotRow = (slot) => [
    code(`{${slot.name}}`),
    ` ${slot.text}`,
    element("br"),
    quiet(...path(slot.source), slot.phrase ? `, worded by ${slot.phrase}` : ""),
  ];
  const rules = sentence.rules.map((rule) => [code(rule), " ", quiet(meanings[rule])]);
  const rows = [
    ["Topic", [code(sentence.topic), " ", quiet(`in the ${sentence.part}`)]],
    ["Rules passed", [rules.length ? list(rules) : quiet("none needed")]],
    ["Template", [code(sentence.template), element("br"), quiet(`${sentence.origin}, of ${sentence.fitting} that fitted`)]],
    ["Slots", [sentence.slots.length ? list(sentence.slots.map(slotRow)) : quiet("none")]],
  ];
  if (sentence.edits.length) rows.push(["Variety", [list(sentence.edits.map((edit) => [edit]))]]);
  return element("dl", {}, ...rows.flatMap(([name, parts]) => [element("dt", {}, name), element("dd", {}, ...parts)]));
}

function picker(name, options, onchange) {
  const select = element("select", { onchange }, ...options.map((text) => element("option", {}, text)));
  select.setAttribute("aria-label", name);
  return select;
}

function render({ model, el }) {
  const { matches, languages, rules } = model.get("data");
  const matchPicker = picker("Match", matches.map((match) => match.label), draw);
  const languagePicker = picker("Language", languages, draw);
  const source = quiet();
  const doubts = element("div", { className: "doubts" });
  const reports = element("div", { className: "reports" });
  const panel = element("aside", { className: "trace", ariaLive: "polite" });
  let shown = [];
  let pinned = null;
  const layout = element("div", { className: "layout" }, reports, panel);

  // Keeps the trace in the part of the view that is on the screen. A notebook's frames defeat sticky positions.
  const watcher = new IntersectionObserver((entries) => {
    watcher.disconnect();
    const { intersectionRect: seen, boundingClientRect: whole } = entries.at(-1);
    if (!seen.height) return;
    panel.style.maxHeight = `${seen.height}px`;
    const sentence = reports.querySelector(".chosen")?.getBoundingClientRect();
    const isBeside = panel.offsetLeft > 0;
    const wouldCover = sentence?.bottom > seen.bottom - panel.offsetHeight && sentence.top > seen.top + panel.offsetHeight;
    panel.style.top = `${(isBeside || wouldCover ? seen.top : seen.bottom - panel.offsetHeight) - whole.top}px`;
  });
  const follow = () => watcher.observe(layout);

  function show(chosen) {
    const { topic, event, part } = chosen.sentence;
    for (const each of shown) {
      const sameNews = each.sentence.topic === topic && each.sentence.event === event && each.sentence.part === part;
      each.node.classList.toggle("chosen", each === chosen);
      each.node.classList.toggle("twin", each !== chosen && sameNews);
    }
    const hint = pinned ? "Pinned. Click the sentence again, or press Escape, to let go." : "Click a sentence to pin it.";
    panel.replaceChildren(trace(chosen.sentence, rules), quiet(hint));
    panel.scrollTop = 0;
    follow();
  }

  function sentenceElement(sentence) {
    const node = element("span", { className: "sentence", tabIndex: 0 }, ...marked(sentence));
    const entry = { sentence, node };
    const pin = (target) => {
      pinned = target;
      show(entry);
    };
    node.onmouseenter = node.onfocus = () => void (pinned || show(entry));
    node.onclick = () => pin(pinned === entry ? null : entry);
    node.onkeydown = (event) => {
      if (event.key === "Enter") node.onclick();
      if (event.key === "Escape") pin(null);
    };
    shown.push(entry);
    return node;
  }

  function column(report) {
    const blocks = report.paragraphs.map((sentences, index) =>
      element(index ? "p" : "h4", { lang: languagePicker.value }, ...sentences.flatMap((s) => [sentenceElement(s), " "])),
    );
    return element("article", {}, element("p", { className: "readers" }, report.readers), ...blocks);
  }

  function draw() {
    const match = matches[matchPicker.selectedIndex];
    [shown, pinned] = [[], null];
    source.textContent = match.source;
    doubts.replaceChildren(...match.doubts.map((doubt) => element("p", {}, `Warning: ${doubt}`)));
    reports.replaceChildren(...match.reports[languagePicker.value].map(column));
    panel.replaceChildren(quiet("Point at a sentence to see its topic, rules, template and sources."));
    follow();
  }

  draw();
  const toolbar = element("div", { className: "toolbar" }, matchPicker, languagePicker, source);
  el.append(element("div", { className: "t2t t2t-football" }, toolbar, doubts, layout));
  const closing = new AbortController();
  for (const event of ["scroll", "resize"]) addEventListener(event, follow, { capture: true, passive: true, signal: closing.signal });
  return () => closing.abort();
}

export default { render };

// Two reports and the trace of one sentence. All text goes in as text nodes, never as HTML.

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// The sentence with its outermost slots marked. Offsets count code points, as Python's do.
function marked(sentence) {
  const characters = [...sentence.text];
  const pieces = [];
  let position = 0;
  for (const slot of sentence.slots) {
    if (slot.start < position) continue;
    pieces.push(characters.slice(position, slot.start).join(""), make("span", { className: "slot" }, slot.text));
    position = slot.end;
  }
  return [...pieces, characters.slice(position).join("")];
}

// Lets a long path break after its slashes.
const path = (text) => text.split(/(?<=\/)/).flatMap((step) => [step, make("wbr")]);
const code = (text) => make("code", {}, text);
const quiet = (...text) => make("span", { className: "quiet" }, ...text);
const list = (items) => make("ul", {}, ...items.map((parts) => make("li", {}, ...parts)));

function trace(sentence, meanings) {
  const slotRow = (slot) => [
    code(`{${slot.name}}`),
    ` ${slot.text}`,
    make("br"),
    quiet(...path(slot.source), slot.phrase ? `, worded by ${slot.phrase}` : ""),
  ];
  const rules = sentence.rules.map((rule) => [code(rule), " ", quiet(meanings[rule])]);
  const rows = [
    ["Topic", [code(sentence.topic), " ", quiet(`in the ${sentence.part}`)]],
    ["Rules passed", [rules.length ? list(rules) : quiet("none needed")]],
    ["Template", [code(sentence.template), make("br"), quiet(`${sentence.origin}, of ${sentence.fitting} that fitted`)]],
    ["Slots", [sentence.slots.length ? list(sentence.slots.map(slotRow)) : quiet("none")]],
  ];
  if (sentence.edits.length) rows.push(["Variety", [list(sentence.edits.map((edit) => [edit]))]]);
  return make("dl", {}, ...rows.flatMap(([name, parts]) => [make("dt", {}, name), make("dd", {}, ...parts)]));
}

function picker(name, options, onchange) {
  const select = make("select", { onchange }, ...options.map((text) => make("option", {}, text)));
  select.setAttribute("aria-label", name);
  return select;
}

function render({ model, el }) {
  const { matches, languages, rules } = model.get("data");
  const matchPicker = picker("Match", matches.map((match) => match.label), draw);
  const languagePicker = picker("Language", languages, draw);
  const source = quiet();
  const doubts = make("div", { className: "doubts" });
  const reports = make("div", { className: "reports" });
  const panel = make("aside", { className: "trace", ariaLive: "polite" });
  let shown = [];
  let pinned = null;

  function show(chosen) {
    const { topic, event, part } = chosen.sentence;
    for (const each of shown) {
      const sameNews = each.sentence.topic === topic && each.sentence.event === event && each.sentence.part === part;
      each.element.classList.toggle("chosen", each === chosen);
      each.element.classList.toggle("twin", each !== chosen && sameNews);
    }
    const hint = pinned ? "Pinned. Click the sentence again, or press Escape, to let go." : "Click a sentence to pin it.";
    panel.replaceChildren(trace(chosen.sentence, rules), quiet(hint));
  }

  function sentenceElement(sentence) {
    const element = make("span", { className: "sentence", tabIndex: 0 }, ...marked(sentence));
    const entry = { sentence, element };
    const pin = (target) => {
      pinned = target;
      show(entry);
    };
    element.onmouseenter = element.onfocus = () => void (pinned || show(entry));
    element.onclick = () => pin(pinned === entry ? null : entry);
    element.onkeydown = (event) => {
      if (event.key === "Enter") element.onclick();
      if (event.key === "Escape") pin(null);
    };
    shown.push(entry);
    return element;
  }

  function column(report) {
    const blocks = report.paragraphs.map((sentences, index) =>
      make(index ? "p" : "h4", { lang: languagePicker.value }, ...sentences.flatMap((s) => [sentenceElement(s), " "])),
    );
    return make("article", {}, make("p", { className: "readers" }, report.readers), ...blocks);
  }

  function draw() {
    const match = matches[matchPicker.selectedIndex];
    [shown, pinned] = [[], null];
    source.textContent = match.source;
    doubts.replaceChildren(...match.doubts.map((doubt) => make("p", {}, `Warning: ${doubt}`)));
    reports.replaceChildren(...match.reports[languagePicker.value].map(column));
    panel.replaceChildren(quiet("Point at a sentence to see its topic, rules, template and sources."));
  }

  draw();
  const toolbar = make("div", { className: "toolbar" }, matchPicker, languagePicker, source);
  const layout = make("div", { className: "layout" }, reports, panel);
  el.append(make("div", { className: "t2t t2t-football" }, toolbar, doubts, layout));
}

export default { render };

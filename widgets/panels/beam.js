// The Beam view: every hypothesis of the search, a step to a line. The chosen text runs down the left.
import { reveal } from "../reveal.js";
import { arrows, card, h, keys, meter, NEEDS_KERNEL, note, notice, quoted, sample, svg } from "./dom.js";
import { joined } from "./prose.js";

const LANE = 122; // pixels
const STEP = 42;
const NODE = { width: 108, height: 20 };
const STEPS_IN_SIGHT = 16;
const FATES = {
  chosen: "It is part of the final text.",
  dropped: "This branch fell out of the beam, or lost in the end.",
  ended: "This text ended here, and lost.",
  refused: "The guard took these words back: the table contradicts them.",
};

function pathTo(nodes, node) {
  const path = [];
  for (let at = node; at; at = nodes[at.parent]) path.push(at);
  return path.reverse();
}

function edgesOf(nodes, children) {
  const x = (node) => node.lane * LANE + NODE.width / 2;
  return children
    .filter((node) => node.parent !== null)
    .map((node) => {
      const [from, to, top, bottom] = [x(nodes[node.parent]), x(node), (node.step - 1) * STEP + NODE.height, node.step * STEP];
      return `M${from} ${top}C${from} ${bottom} ${to} ${top} ${to} ${bottom}`;
    })
    .join("");
}

function beamCards(app, nodes, steps, node) {
  const path = pathTo(nodes, node);
  const tokens = path.flatMap(({ word }) => (word === "</s>" ? [] : word.split(" ")));
  const fork = path.findIndex(({ fate }) => fate !== "chosen");
  const lead = path.slice(Math.max(0, (fork < 0 ? path.length : fork) - 14), fork < 0 ? undefined : fork);
  const words = (some) => joined(some.map(({ word }) => (word === "</s>" ? "(end)" : word)));
  const own = fork < 0 ? [] : path.slice(fork);
  const branch = own.length > 40 ? `${words(own.slice(0, 8))} … ${words(own.slice(-24))}` : words(own);
  const rivals = steps[node.step].toSorted((a, b) => b.score - a.score).slice(0, 5);
  const share = (rival) => Math.round(100 * Math.exp(rival.score - rivals[0].score));
  const follow = () => app.change({ prefix: tokens });
  return {
    follow: node.fate === "dropped" ? follow : null,
    cards: [
      card(
        quoted(node.word),
        meter(app.reading.rules.length ? "its share of the allowed words" : "its chance", node.chance, "ink"),
        note(FATES[node.fate]),
        node.fate === "dropped" && app.kernel.button("Write on from here", follow),
      ),
      card("The text so far", h("p", { class: "so-far" }, lead[0]?.step ? "… " : "", words(lead), " ", h("mark", {}, branch))),
      card(
        `Step ${node.step}: summed log chance`,
        rivals.map((rival) => {
          const label = words([nodes[rival.parent], rival].filter(Boolean));
          return meter(rival === node ? h("strong", {}, label) : label, share(rival), rival.fate === "chosen" ? "accent" : "muted", rival.score?.toFixed(2) ?? "–");
        }),
      ),
    ],
  };
}

export function beamView(app) {
  const { reading, kernel } = app;
  if (reading.prompt) return { stage: notice("A language model's search is not recorded. The Words view has each step's likeliest words.") };
  if (!reading.beam) {
    const fetch = () => app.ask({ workOut: "beam", word: app.word }, "Searching again");
    const why = reading.forced ? "This text was given, not searched for, so it has no beam." : `Searching again ${NEEDS_KERNEL}`;
    const able = kernel.live && !reading.forced;
    return { stage: able ? notice(kernel.button("Show the search", fetch)) : notice(why), opened: able ? fetch : null };
  }
  const fields = Object.entries(reading.beam);
  const nodes = reading.beam.word.map((_, id) => Object.fromEntries(fields.map(([name, values]) => [name, values[id]])));
  const steps = [];
  for (const node of nodes) (steps[node.step] ??= []).push(node);
  const chosen = nodes.filter(({ fate }) => fate === "chosen");
  const size = { width: (Math.max(...reading.beam.lane) + 1) * LANE, height: steps.length * STEP };
  const [edges, trunk, route] = ["edges", "trunk", "route"].map((name) => svg("path", { class: name }));
  const layer = h("div", {});
  const cursor = h("div", { class: "node-cursor" });
  const tree = h("div", { class: "tree", style: `width:${size.width}px;height:${size.height}px` }, svg("svg", size, edges, trunk, route), layer, cursor);

  let picked = null;
  const current = () => (picked?.word === app.word ? picked.node : (chosen.findLast(({ position }) => position <= app.word) ?? nodes[0]));
  const choose = (node, how) => {
    if (!node || (how === "hover" && app.pinned)) return;
    const again = node === current();
    picked = { node, word: Math.min(node.position, reading.tokens.length - 1) };
    if (how === "click" && !again) app.pinned = false;
    app.point({ word: picked.word, focus: "word" }, how, !again);
  };
  const chip = (node) =>
    h(
      "div",
      {
        class: `node fate-${node.fate}`,
        style: `left:${node.lane * LANE}px`,
        onpointerenter: () => choose(node, "hover"),
        onclick: () => choose(node, "click"),
      },
      h("span", { class: "label" }, node.word === "</s>" ? "(end)" : node.word),
      h("small", {}, `${node.chance}%`),
    );
  // A whole search has thousands of nodes, so only the steps in sight are on the page.
  const drawn = new Map();
  const drawNear = () => {
    const first = Math.max(0, Math.floor(stage.scrollTop / STEP) - 1);
    for (const [step, line] of drawn) {
      if (step >= first && step < first + STEPS_IN_SIGHT) continue;
      line.remove();
      drawn.delete(step);
    }
    const near = steps.slice(first, first + STEPS_IN_SIGHT);
    near.forEach((own, offset) => {
      const step = first + offset;
      if (!drawn.has(step)) drawn.set(step, layer.appendChild(h("div", { class: "line", style: `top:${step * STEP}px` }, own.map(chip))));
    });
    edges.setAttribute("d", edgesOf(nodes, near.flat()));
    trunk.setAttribute("d", edgesOf(nodes, near.flat().filter(({ fate }) => fate === "chosen")));
  };
  const walk = (down, right) => {
    const { step, lane } = current();
    const reachable = (steps[step + down] ?? []).filter((node) => down || Math.sign(node.lane - lane) === right);
    choose(reachable.sort((a, b) => Math.abs(a.lane - lane) - Math.abs(b.lane - lane))[0], "key");
  };
  const onkeydown = keys({ ...arrows(walk), Enter: () => beamCards(app, nodes, steps, current()).follow?.() });
  const stage = h("div", { class: "beam pane", tabindex: 0, role: "group", "aria-label": "Beam", "data-key": "Beam", onkeydown, onscroll: drawNear }, tree);
  const fates = new Set(reading.beam.fate);
  return {
    stage,
    hint: "Each line is a step of the search, with each word's chance.",
    reveal() {
      reveal(stage, cursor);
      drawNear();
    },
    update() {
      const node = current();
      cursor.style.translate = `${node.lane * LANE}px ${node.step * STEP}px`;
      route.setAttribute("d", edgesOf(nodes, pathTo(nodes, node).filter(({ fate }) => fate !== "chosen")));
      return {
        figure: "beam",
        cards: beamCards(app, nodes, steps, node).cards,
        legend: Object.keys(FATES).map((fate) => fates.has(fate) && sample(`node fate-${fate}`, fate)),
      };
    },
  };
}

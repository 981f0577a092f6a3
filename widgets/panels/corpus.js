// The Corpus view: the games by their errors, and the fusion weights over all of them.
import { button, card, choice, counted, h, meter, note, notice, svg, swatch } from "./dom.js";
import { capitalised } from "./fusion.js";

const GAME_COLUMNS = { index: "No.", game: "Game", date: "Date", tokens: "Tokens", supported: "Supported", errors: "Wrong", unchecked: "Unchecked", refusals: "Refused" };
const percentOf = (weight) => Math.round(weight * 100);
const total = (lines, value) => lines.reduce((sum, line) => sum + value(line), 0);

function grouped(lines, field) {
  const groups = new Map();
  for (const line of lines) groups.set(line[field], [...(groups.get(line[field]) ?? []), line]);
  return [...groups];
}

function gamesTable(app, games) {
  const columns = Object.keys(GAME_COLUMNS).filter((name) => name in games[0]);
  const { by, falling } = (app.order ??= "errors" in games[0] ? { by: "errors", falling: true } : { by: "index", falling: false });
  const sort = (name) => {
    app.order = { by: name, falling: name === by ? !falling : !["index", "game", "date"].includes(name) };
    app.draw();
  };
  const open = async ({ index }) => {
    const { error } = await app.ask({ open: index }, "Opening the game");
    if (error) return;
    // Nothing that was chosen in one game means anything in the next.
    Object.assign(app, { pinned: false, text: "written", word: app.data.corpus.word, focus: "word", cell: null, opened: null, draft: "" });
    app.show("words", "Summary");
  };
  const head = columns.map((name) =>
    h("th", { class: name, "aria-sort": name === by ? (falling ? "descending" : "ascending") : null }, button(GAME_COLUMNS[name], () => sort(name), { class: "link" })),
  );
  const named = (game) => [
    app.kernel.button(game.game, () => open(game), { class: "link" }),
    app.data.corpus.changed.includes(game.index) && [" ", h("span", { class: "badge altered", title: "These counts are from before it." }, "has a what-if")],
  ];
  const lines = games
    .toSorted((a, b) => (falling ? -1 : 1) * ((a[by] > b[by]) - (a[by] < b[by])))
    .map((game) =>
      h(
        "tr",
        { "aria-current": game.index === app.data.corpus.open },
        columns.map((name) => h("td", { class: name }, name === "game" ? named(game) : String(game[name]))),
      ),
    );
  return h("table", { class: "games" }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, lines));
}

function stack(lines = []) {
  const parts = lines.map(({ dimension, weight, low, high, cells }) => {
    const interval = low === null ? "" : ` (${(low * 100).toFixed(1)} to ${(high * 100).toFixed(1)})`;
    const title = `${dimension} ${percentOf(weight)}%${interval}, over ${counted(cells, "cell")}`;
    return h("span", { style: `flex:${weight};background:var(--t2t-pale-${dimension})`, title }, weight >= 0.12 ? percentOf(weight) : "");
  });
  return h("span", { class: "stack" }, parts);
}

// A line per record type, with a bar for each role that has it. Roles with the same types share a block.
function stacks(lines, marked) {
  const roles = grouped(lines, "role").map(([role, own]) => ({ role, types: new Map(grouped(own, "column")) }));
  const blocks = [];
  for (const role of roles) {
    const block = blocks.find(([first]) => [...role.types.keys()].some((type) => first.types.has(type)));
    block ? block.push(role) : blocks.push([role]);
  }
  return blocks.map((block) => {
    const types = [...new Set(block.flatMap((role) => [...role.types.keys()]))];
    const rows = types.map((type) => {
      const { label } = lines.find(({ column }) => column === type);
      const row = h("div", { class: "type" }, h("span", { class: "label", title: type }, label), block.map((role) => stack(role.types.get(type))));
      marked.set(type, row);
      return row;
    });
    const head = block[0].role && h("div", { class: "type head" }, h("span", {}), block.map(({ role }) => h("b", {}, capitalised(role))));
    return h("div", { class: head ? "block" : "block columns", style: `--bars:${block.length};flex:${block.length + 0.8}` }, head, rows);
  });
}

function trainingChart(lines) {
  const last = Math.max(...lines.map(({ step }) => step));
  const [x, y] = [(step) => 50 + (530 * step) / last, (weight) => 300 - 285 * weight];
  const grid = [0, 0.25, 0.5, 0.75, 1].map((share) => [
    svg("path", { class: "rule", d: `M${x(0)} ${y(share)}H${x(last)}` }),
    svg("text", { x: x(0) - 6, y: y(share) + 4, "text-anchor": "end" }, `${share * 100}%`),
    svg("text", { x: x(share * last), y: y(0) + 16, "text-anchor": "middle" }, String(Math.round(share * last))),
  ]);
  const curves = grouped(lines, "dimension").map(([dimension, points]) =>
    svg(
      "g",
      { style: `color:var(--t2t-${dimension})` },
      svg("polyline", { points: points.map(({ step, weight }) => `${x(step)},${y(weight)}`).join(" ") }),
      points.map(({ step, weight }) => svg("circle", { cx: x(step), cy: y(weight), r: 3.5 }, svg("title", {}, `${dimension} ${percentOf(weight)}% at step ${step}`))),
    ),
  );
  const label = svg("text", { x: x(last / 2), y: y(0) + 34, "text-anchor": "middle" }, "training step");
  return svg("svg", { class: "chart", viewBox: "0 0 610 340", role: "img", "aria-label": "Mean fusion weights over training" }, grid, curves, label);
}

function meanCard(title, lines) {
  const mean = (own) => percentOf(total(own, ({ weight, cells }) => weight * cells) / total(own, ({ cells }) => cells));
  return card(title, grouped(lines, "dimension").map(([dimension, own]) => meter(`${dimension} weight`, mean(own), dimension)));
}

export function corpusView(app) {
  const { corpus } = app.data;
  const modes = { games: "Games", types: "Record types", roles: app.reading.guardable ? "Starters and bench" : "Tables", training: "Over training" };
  const mode = app.mode(modes);
  const { lines, lacking } = corpus[mode];
  const marked = new Map();
  const draw = { games: () => gamesTable(app, lines), training: () => trainingChart(lines) }[mode] ?? (() => h("div", { class: "blocks" }, stacks(lines, marked)));
  const games = corpus.games.lines;
  const sum = (name) => total(games, (game) => game[name]);
  const overall = "errors" in games[0] ? `${counted(sum("supported"), "supported fact")} and ${sum("errors")} wrong. Texts with no wrong fact: ${games.filter(({ errors }) => !errors).length}.` : "These texts were not checked.";
  const cards = [
    card(counted(games.length, "game"), note(overall)),
    ...(corpus.roles.lines ? grouped(corpus.roles.lines, "role").slice(0, 3).map(([role, own]) => meanCard(capitalised(role), own)) : [card("Fusion", note("This model has no fusion gate."))]),
  ];
  const opening = app.kernel.live ? "Click a heading to sort, and a game to open it." : "Opening another game needs a running kernel.";
  return {
    stage: lacking ? notice(`${capitalised(lacking)}.`) : h("div", { class: "corpus pane", tabindex: 0, "data-key": "Corpus" }, draw()),
    tools: choice("Show", modes, mode, (chosen) => app.setMode(chosen)),
    hint: mode === "games" ? opening : "Mean fusion weights, in percent. Point at a bar for its 95% interval and its count.",
    update() {
      for (const [type, row] of marked) row.classList.toggle("current", type === app.cell.type);
      const own = corpus.types.lines?.filter(({ column }) => column === app.cell.type) ?? [];
      return {
        figure: mode,
        cards: [...cards, own.length > 0 && meanCard(`Every ${own[0].label}`, own)],
        legend: mode !== "games" && !lacking && app.reading.dimensions.map((name) => swatch(mode === "training" ? name : `pale-${name}`, `${name} weight`)),
      };
    },
  };
}

// What every view needs from the notebook around it. view.py puts this before the view's own script.

const KERNEL_GONE = "The kernel has stopped or restarted. Run this cell again to use the controls.";
const KEEP_KEYS = "data-lm-suppress-shortcuts";

// Keeps JupyterLab's commands, such as "x" for cutting a cell, away while the keyboard is in `node`. Saving stays.
function keepKeys(node, signal) {
  node.tabIndex = -1; // a click on anything inside takes the keyboard
  node.style.outline = "none";
  // Its shortcuts match the focused element, so the mark must be on that, before JupyterLab sees the key.
  const mark = ({ target, ctrlKey, metaKey, key }) => {
    if (!node.contains(target) || ((ctrlKey || metaKey) && key === "s")) return;
    target.toggleAttribute(KEEP_KEYS, true);
    setTimeout(() => target.removeAttribute(KEEP_KEYS));
  };
  addEventListener("keydown", mark, { capture: true, signal });
}

// ipywidgets tells of a restart that was asked for. Only JupyterLab's kernel tells of a crash or a shutdown.
function watchKernel(model, lose, signal) {
  const { statusChanged, disposed } = model.widget_manager?.kernel ?? {};
  const check = (_, status) => ["autorestarting", "dead"].includes(status) && lose();
  model.on("comm_live_update", lose);
  statusChanged?.connect(check);
  disposed?.connect(lose);
  signal.addEventListener("abort", () => (statusChanged?.disconnect(check), disposed?.disconnect(lose)));
}

// A view hears of a lost kernel as "change:live".
function framed(view) {
  const made = (tag, properties) => Object.assign(document.createElement(tag), properties);
  return {
    async render({ model, el }) {
      const closing = new AbortController();
      keepKeys(el, closing.signal);
      if (model.get("live")) {
        // The cell's other output is the read-only form, which gives way to this one.
        const { identity, asks } = model.get("_frame") ?? {};
        el.dataset.live = identity;
        el.append(made("style", { textContent: `[data-still="${identity}"] { display: none; }` }));
        const lose = () => {
          if (model.get("live") && asks) el.prepend(made("p", { className: "t2t t2t-gone", role: "alert", textContent: KERNEL_GONE }));
          model.set("live", false);
        };
        watchKernel(model, lose, closing.signal);
      }
      const close = await view.render({ model, el, keepKeys: (node) => keepKeys(node, closing.signal) });
      return () => (closing.abort(), close?.());
    },
  };
}

// Runs a view's module without a kernel, against a stand-in for anywidget's model.
const PATIENCE = 3000; // milliseconds for the live form to appear

// Whether the same view is live on this page. In JupyterLab that form is the output before this one.
async function isLive(el) {
  const widget = el.closest(".jp-OutputArea-child")?.previousElementSibling?.querySelector(".lm-Panel.jp-OutputArea-output");
  const found = () => document.querySelector(`[data-live="${el.dataset.still}"]`);
  const isLoading = () => widget && !found() && !widget.textContent.startsWith("Error");
  el.hidden = true;
  for (const end = Date.now() + PATIENCE; isLoading() && Date.now() < end; ) await new Promise((wake) => setTimeout(wake, 30));
  el.hidden = false;
  return Boolean(found());
}

async function embed(id, moduleBase64, dataBase64, traitsBase64) {
  const el = document.getElementById(id);
  if (!el || (await isLive(el))) return el?.replaceChildren();
  if (!moduleBase64) return;
  const bytes = (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const parsed = (base64) => JSON.parse(new TextDecoder().decode(bytes(base64)));
  const state = { ...parsed(traitsBase64), live: false, data: parsed(dataBase64) };
  const ignore = () => {};
  const model = {
    get: (key) => state[key],
    set: (key, value) => void (state[key] = value),
    on: ignore,
    off: ignore,
    send: ignore,
    save_changes: ignore,
  };
  const url = URL.createObjectURL(new Blob([bytes(moduleBase64)], { type: "text/javascript" }));
  const view = (await import(url)).default;
  URL.revokeObjectURL(url);
  el.replaceChildren();
  view.render({ model, el });
}

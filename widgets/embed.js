// Runs a view's module without a kernel, against a stand-in for anywidget's model.
async function embed(id, moduleBase64, dataBase64, traitsBase64) {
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
  const el = document.getElementById(id);
  el.replaceChildren();
  view.render({ model, el });
}

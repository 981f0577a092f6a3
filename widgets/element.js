// Text goes in as text nodes, never as HTML. A child that is false, null or 0 is left out.
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export const button = (textContent, onclick, more = {}) => element("button", { type: "button", textContent, onclick, ...more });

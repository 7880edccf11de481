// Making and updating elements. Every string given here becomes text, never markup.

/** `el("a.quiet", { href }, "words")`. A child that is false, null or "" is left out. */
export function el(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) node.addEventListener(key.slice(2), value);
    else if (key === "value") node.value = value;
    else if (value !== false && value != null) node.setAttribute(key, value === true ? "" : value);
  }
  return fill(node, ...children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

/** One of the server's messages, whose `code` is set as code. */
export const message = (text) => text.split("`").map((piece, n) => (n % 2 ? el("code", piece) : piece));

const drawnFrom = new WeakMap();
const CONTROLS = "a, button, summary, [tabindex]";

/** Redraws a node only if `data` differs from last time, and leaves the focus on the same control. */
export function redraw(node, data, draw) {
  const now = JSON.stringify(data);
  if (drawnFrom.get(node) === now) return;
  drawnFrom.set(node, now);
  const name = (control) =>
    control.dataset.fact ?? control.getAttribute("href") ?? control.ariaLabel ?? control.textContent;
  const namesakes = (control) => [...node.querySelectorAll(CONTROLS)].filter((each) => name(each) === name(control));
  const focused = document.activeElement;
  const place = node.contains(focused) && focused !== node ? namesakes(focused).indexOf(focused) : null;
  fill(node, draw(data));
  if (place === null) return;
  const same = namesakes(focused);
  if (!same.length) node.tabIndex = -1;
  (same[place] ?? same[0] ?? node).focus({ preventScroll: true });
}

/** Keeps one child for each id, in order, and touches none that is already in its place. */
export function arrange(parent, ids, make) {
  const known = new Map([...parent.children].map((child) => [child.dataset.id, child]));
  for (const [id, child] of known) if (!ids.includes(id)) child.remove();
  return ids.map((id, n) => {
    const child = known.get(id) ?? make(id);
    child.dataset.id = id;
    if (parent.children[n] !== child) parent.insertBefore(child, parent.children[n] ?? null);
    return child;
  });
}

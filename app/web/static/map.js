// Drag, pinch and tap on a map. The server says which territory a tap has found.

const SLIP = 8; // pixels that a tapping finger may move
const FINGER = 30; // a tap on a hex that is fewer pixels across zooms in, and picks nothing
const fingers = new Map();
let slipped = 0;

const mapOf = (event) => event.target.closest(".map")?.querySelector("svg");
const onMap = (svg, { x, y }) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM().inverse());
const hexOf = (svg) => Number(svg.dataset.hex);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

// Takes the ground under one point of the screen to another, and scales the view about it.
function move(svg, from, to, scale) {
  const view = svg.viewBox.baseVal;
  const ground = svg.querySelector("image").getBBox();
  const closest = 1.5 * hexOf(svg);
  scale = clamp(scale, closest / view.width, (1.5 * Math.max(ground.width, ground.height)) / view.width);
  const [was, now] = [onMap(svg, from), onMap(svg, to)];
  const [width, height] = [view.width * scale, view.height * scale];
  const x = clamp(was.x - (now.x - view.x) * scale + width / 2, ground.x, ground.x + ground.width);
  const y = clamp(was.y - (now.y - view.y) * scale + height / 2, ground.y, ground.y + ground.height);
  svg.setAttribute("viewBox", [x - width / 2, y - height / 2, width, height].join(" "));
  svg.dataset.moved = "yes";
}

// From afar a counter shows a count in place of words.
function suitCounters() {
  for (const svg of document.querySelectorAll(".map > svg")) {
    const zoom = svg.getScreenCTM()?.a;
    for (const spot of svg.querySelectorAll("[data-words]")) spot.toggleAttribute("data-far", zoom < Number(spot.dataset.words));
  }
}

suitCounters();
addEventListener("resize", suitCounters);
new MutationObserver(suitCounters).observe(document, { subtree: true, childList: true, attributeFilter: ["viewBox", "data-words"] });

function grip() {
  const [a, b = a] = fingers.values();
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, span: Math.hypot(a.x - b.x, a.y - b.y) || 1 };
}

document.addEventListener("pointerdown", (event) => {
  const svg = event.target.closest(".map svg");
  if (!svg) return;
  svg.setPointerCapture(event.pointerId);
  slipped = fingers.size ? Infinity : 0;
  fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
});

document.addEventListener("pointermove", (event) => {
  if (!fingers.has(event.pointerId) || !mapOf(event)) return;
  const before = grip();
  fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  const after = grip();
  slipped += Math.hypot(after.x - before.x, after.y - before.y);
  if (slipped > SLIP) move(mapOf(event), before, after, before.span / after.span);
});

document.addEventListener("pointerup", (event) => {
  const svg = mapOf(event);
  if (!fingers.delete(event.pointerId) || slipped > SLIP || !svg?.dataset.name) return;
  const finger = { x: event.clientX, y: event.clientY };
  const across = hexOf(svg) * svg.getScreenCTM().a;
  if (across < FINGER) return move(svg, finger, finger, across / (2 * FINGER));
  const { x, y } = onMap(svg, finger);
  svg.dispatchEvent(new CustomEvent("tap", { bubbles: true, detail: [`${svg.dataset.name}.tap`, `${x} ${y}`] }));
});

document.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));

document.addEventListener("click", (event) => {
  if (!event.target.dataset.zoom) return;
  const box = mapOf(event).getBoundingClientRect();
  const middle = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  move(mapOf(event), middle, middle, Number(event.target.dataset.zoom));
});

// Keeps a page up to date. The server draws everything: as a form is filled in it is posted with
// no button, and comes back with its previews. The page is then patched, never replaced, so the
// keyboard, the scroll and whatever is being typed all stay.

const POLL_MS = 1000;
const PAUSE_MS = 350; // in typing
const BOXES = "input, textarea, select";
const TICKS = "[type=radio], [type=checkbox]";

let etag = "";
let edits = 0; // to this page's form
const touched = new Map(); // by a box's name, the number of its latest edit
let sending = false;
let pause;
let queue = Promise.resolve(); // one request at a time, so that no answer overtakes another

const form = () => document.querySelector("form");
const enqueue = (work) => (queue = queue.then(work).catch(cutOff));
const draftKey = () => `${location.pathname} ${form()?.elements.draft?.value}`;

function say(text, cause = "") {
  Object.assign(document.getElementById("notice"), { textContent: text, className: cause });
}

function cutOff() {
  say("The organiser’s laptop cannot be reached. What you have entered is kept.", "passing");
}

function patch(old, fresh) {
  if (old.nodeName !== fresh.nodeName || (old.matches?.(BOXES) && old.name !== fresh.name)) return old.replaceWith(fresh);
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  if (old.id === "notice") return;
  // An open fold, and where the map has been dragged to, are the reader's own.
  const own = (name) => name === "open" || (name === "viewBox" && old.dataset.moved) || name === "data-moved" || name === "data-far";
  const { value, checked } = fresh;
  for (const name of old.getAttributeNames()) {
    if (!own(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (!own(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const [olds, freshes] = [[...old.childNodes], [...fresh.childNodes]];
  freshes.forEach((child, n) => (olds[n] ? patch(olds[n], child) : old.append(child)));
  olds.slice(freshes.length).forEach((child) => child.remove());
  if (old.matches(BOXES) && old.type !== "file") {
    if (old.value !== value) old.value = value;
    if (old.checked !== checked) old.checked = checked;
  }
}

async function show(response, editsThen) {
  const text = await response.text();
  const page = new DOMParser().parseFromString(text, "text/html");
  const trouble = page.getElementById("trouble") ?? (!page.getElementById("notice") && page.body);
  if (trouble) {
    const passing = [429, 503].includes(response.status) ? "passing" : "";
    return say(response.status === 413 ? document.querySelector("#notice").dataset.tooLarge : trouble.textContent, passing);
  }
  document.title = page.title;
  if (response.redirected || response.url !== location.href) return turnTo(page, response);
  keepTyping(page, editsThen);
  const focused = document.activeElement;
  patch(document.body, page.body);
  if (!focused.isConnected) document.getElementsByName(focused.name)[0]?.focus();
  if (edits) keepDraft();
}

function turnTo(page, response) {
  sessionStorage.removeItem(draftKey());
  history.replaceState(null, "", response.url);
  [edits, etag] = [0, response.headers.get("ETag")];
  touched.clear();
  document.body.replaceWith(page.body);
}

// Whatever was entered while the reply was on its way goes into the reply.
function keepTyping(page, editsThen) {
  for (const box of page.querySelectorAll(BOXES)) {
    if (!(touched.get(box.name) > editsThen)) continue;
    const entered = new FormData(form()).getAll(box.name);
    if (box.matches(TICKS)) box.checked = entered.includes(box.value);
    else box.value = entered[0] ?? box.value;
  }
}

const typed = () => [...new FormData(form())].filter(([, value]) => typeof value === "string");

function keepDraft() {
  if (form().elements.draft) sessionStorage.setItem(draftKey(), JSON.stringify(typed()));
}

async function post(body, url = location.href) {
  const editsThen = edits;
  const response = await fetch(url, { method: "POST", body, signal: AbortSignal.timeout?.(60 * POLL_MS) });
  await show(response, editsThen);
  return response.ok;
}

const preview = (extra = []) => post(new URLSearchParams([...typed(), ...extra]));

async function poll() {
  const editsThen = edits;
  const response = await fetch(location.href, {
    headers: etag ? { "If-None-Match": etag } : {},
    cache: "no-store",
    signal: AbortSignal.timeout?.(10 * POLL_MS),
  });
  if (document.querySelector("#notice.passing")) say("");
  if (response.status === 304) return;
  await (edits ? preview() : show(response, editsThen));
  etag = response.headers.get("ETag");
}

function edited(wait, extra) {
  edits += 1;
  keepDraft();
  clearTimeout(pause);
  const page = form();
  const send = () => enqueue(() => page.isConnected && preview(extra));
  if (wait) pause = setTimeout(send, wait);
  else send();
}

document.addEventListener("input", ({ target }) => {
  edited(target.matches(`select, ${TICKS}`) ? 0 : PAUSE_MS);
  if (target.type !== "file") touched.set(target.name, edits);
});

document.addEventListener("tap", ({ detail }) => edited(0, [detail]));

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const { target, submitter } = event;
  if (sending) return;
  sending = true;
  clearTimeout(pause);
  say("");
  // What was on the screen as the button was pressed, whatever a reply on its way may bring.
  const pressed = { ticket: target.elements.ticket?.value, [submitter?.name]: submitter?.value };
  const url = submitter?.getAttribute("formaction");
  edits += 1;
  enqueue(async () => {
    if (!target.isConnected) return;
    const body = new FormData(target);
    for (const [name, value] of Object.entries(pressed)) if (value) body.set(name, value);
    if (!(await post(body, url ?? undefined))) return;
    for (const box of target.querySelectorAll("[type=file]")) box.value = "";
  }).then(() => (sending = false));
});

document.addEventListener("click", ({ target }) => target.id === "notice" && say(""));

// Back from another page, or after a reload.
const draft = sessionStorage.getItem(draftKey());
if (draft) {
  edits += 1;
  enqueue(() => post(new URLSearchParams(JSON.parse(draft))));
}

for (;;) {
  if (!document.hidden) await enqueue(poll);
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
}

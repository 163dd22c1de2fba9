// Saving. A box is unsaved while its value differs from its default, which is the server's.
const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

const TYPING_PAUSE = 700; // milliseconds
const editor = $(".editor");
const unsent = storage("localStorage"); // typed words that the server has not confirmed
const recent = storage("sessionStorage"); // when this tab last moved on, or saw stray typing
const tab = Math.random();
let lastSave = Promise.resolve(true);
let typingTimer;
let leaving = false;
let notices = 0;

// A browser that blocks site data throws on the mere mention of its storage.
function storage(name) {
  try {
    return window[name] ?? {};
  } catch {
    return {};
  }
}

const boxes = () => $$("[data-key]");
const isUnsaved = (box) => box.value !== box.defaultValue;
const parse = (html) => new DOMParser().parseFromString(html, "text/html");

const { part: examPart, assignment } = document.body.dataset;

function link(path, query = {}) {
  const here = [...new URLSearchParams(location.search)].filter(([key]) => ["token", "in", "blind"].includes(key));
  const kept = { ...Object.fromEntries(here), part: examPart };
  return `${path}?${new URLSearchParams({ ...kept, ...query })}`;
}

async function ask(address, options) {
  let response;
  try {
    response = await fetch(address, options);
  } catch {
    throw new Error("The grader is not running. Start it again, and open its new address.");
  }
  if (response.status === 403) throw new Error(await response.text());
  return response;
}

async function post(address, body = {}, keepalive = false) {
  const response = await ask(address, { method: "POST", body: JSON.stringify(body), keepalive });
  const reply = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(reply.error ?? "Something went wrong: see the terminal.");
  return reply;
}

function tell(selector, message) {
  $(selector).textContent = message;
  $(selector).hidden = !message;
}

// `shown` and `base` say what this tab had on view, so that it cannot undo another tab's work.
function changeOf(fields) {
  return { version: editor.dataset.version, shown: $("#rubric").dataset.shown, ...fields };
}

function changeIn(box) {
  const { group, key } = box.dataset;
  const [typed, base] = [box.value, box.defaultValue].map((text) => text.toWellFormed?.() ?? text);
  return changeOf({ base, ...(group ? { [group]: { [key]: typed } } : { [key]: typed }) });
}

// Saves go one at a time and in order. Each resolves to whether the teacher may move on.
function save(request) {
  clearTimeout(typingTimer);
  const noticesRead = notices;
  lastSave = lastSave.then(async () => {
    if (!(await sendBoxes()) || notices !== noticesRead) return false;
    const problem = request ? await send(changeOf(request)) : "";
    tell("#problem", problem);
    return !problem && notices === noticesRead;
  });
  return lastSave;
}

// Each box goes by itself, so that a mistyped score holds nothing else back.
async function sendBoxes() {
  let problem = "";
  for (const box of boxes()) {
    // A number counts once its box is left: the 15 of a mistyped 150 is nobody's score.
    if (!isUnsaved(box) || box.matches("input:focus")) continue;
    const refusal = await send(changeIn(box), box);
    box.ariaInvalid = refusal ? "true" : null;
    problem ||= refusal;
  }
  if (!problem) return true;
  $("#saved").textContent = "Not saved";
  tell("#problem", `Not saved. ${problem}`);
  return false;
}

async function send(change, box) {
  const sent = box?.value;
  $("#saved").textContent = "Saving…";
  try {
    showReply(await post(editor.dataset.save, change), box, sent);
  } catch (error) {
    $("#saved").textContent = "";
    return error.message;
  }
  if (box) keepUnsent(box);
  $("#saved").textContent = boxes().some(isUnsaved) ? "" : "✓ Saved";
  return "";
}

function showReply({ html, notice }, sentBox, sent) {
  const fresh = parse(html);
  for (const part of $$("[data-live]", fresh)) {
    const shown = document.getElementById(part.id);
    // Replacing a button between press and release would swallow the click.
    if (shown && shown.innerHTML !== part.innerHTML) shown.replaceChildren(...part.childNodes);
  }
  $("#rubric").dataset.shown = $("#rubric", fresh).dataset.shown;
  if (sentBox) {
    const typed = sentBox.value;
    sentBox.defaultValue = sent;
    if (sentBox.value !== typed) sentBox.value = typed;
  }
  for (const box of boxes()) {
    const stored = fresh.getElementById(box.id);
    box.dataset.saved = stored?.defaultValue ?? "";
    box.toggleAttribute("data-machine", Boolean(stored?.matches("[data-machine]")));
    if (!isUnsaved(box) && !isBeingTyped(box)) showSaved(box);
  }
  if (notice) {
    notices += 1;
    tell("#notice", notice);
  }
  document.dispatchEvent(new CustomEvent("saved", { detail: fresh }));
}

// Tidying a last space under the cursor would spoil what is typed next.
function isBeingTyped(box) {
  const squeezed = (text) => text.replace(/\s/g, "");
  return box.matches("textarea:focus") && squeezed(box.value) === squeezed(box.dataset.saved);
}

function showSaved(box) {
  const saved = box.dataset.saved ?? box.defaultValue;
  const selected = box.selectionEnd - box.selectionStart === box.value.length;
  box.ariaInvalid = null;
  if (box.value === saved && !isUnsaved(box)) return;
  box.value = box.defaultValue = saved;
  if (selected && box.matches("input:focus")) box.select();
}

function discard(box) {
  showSaved(box);
  $("#saved").textContent = "";
  tell("#problem", "");
}

async function go(address, request) {
  if (!address) return;
  recent.movedAt = Date.now();
  if (leaving) return;
  leaving = true;
  $("input[data-key]:focus")?.blur();
  if (await save(request)) return location.assign(address);
  leaving = false;
}

// Words wait in the browser until the server has them, so they outlive this tab and that server.
function keepUnsent(box) {
  if (!box.matches("textarea")) return;
  const key = `unsent ${tab} ${box.id}`;
  const query = { id: editor.dataset.id, blind: document.body.matches(".blind") ? 1 : "", part: examPart };
  if (assignment) query.in = assignment;
  if (isUnsaved(box)) unsent[key] = JSON.stringify({ query, change: changeIn(box), words: box.value });
  else delete unsent[key];
}

async function recoverUnsent() {
  for (const [key, record] of Object.entries(unsent)) {
    if (!key.startsWith("unsent ") || key.startsWith(`unsent ${tab} `)) continue;
    const { query, change, words } = JSON.parse(record);
    if ((query.in ?? "") !== assignment) continue;
    try {
      await post(link("/mark", query), { ...change, shown: null });
      delete unsent[key];
      if (query.id === editor?.dataset.id && (query.part ?? "") === examPart) await send(changeOf({}));
      tell("#notice", `Your last words on ${query.id} were kept, and are now saved.`);
    } catch {
      showUnsent(key, query.id, words);
    }
  }
  return true;
}

function showUnsent(key, essay, words) {
  const card = $("#unsent-words").content.firstElementChild.cloneNode(true);
  $("bdi", card).textContent = essay;
  $("blockquote", card).textContent = words;
  $("button", card).addEventListener("click", () => {
    delete unsent[key];
    card.remove();
  });
  $("#notice").after(card);
}

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-key]")) return;
  keepUnsent(target);
  $("#saved").textContent = target.matches("input") ? "Enter saves it" : "";
  clearTimeout(typingTimer);
  typingTimer = setTimeout(save, TYPING_PAUSE);
});
document.addEventListener("focusout", ({ target }) => {
  if (!target.matches("[data-key]")) return;
  if (!isUnsaved(target)) showSaved(target);
  save();
});
addEventListener("beforeunload", (event) => {
  if (boxes().some((box) => isUnsaved(box) && box.ariaInvalid)) event.preventDefault();
});
addEventListener("pagehide", () => {
  // No page is left to tell of a refusal. The words are kept, and offered again on the next one.
  for (const box of boxes().filter(isUnsaved)) post(editor.dataset.save, changeIn(box), true).catch(() => {});
});
addEventListener("pageshow", (event) => event.persisted && location.reload());
lastSave = recoverUnsent();

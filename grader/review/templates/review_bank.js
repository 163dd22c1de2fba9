// The comment bank: what the teacher has written before, offered under the box being typed in.
const MOST_OFFERS = 6;
const FEWEST_LETTERS = 3;
const offers = $("#offers");
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const bank = JSON.parse(offers.dataset.bank);
let offeredTo;

// The machine's words, if the box held them when the cursor came, and they are still whole.
let machineWords = "";
const machinesIn = (box) => (box.value.startsWith(machineWords) ? machineWords : "");

// What has been typed since those, or since the last full stop or new line.
const fragmentIn = (box) => box.value.slice(machinesIn(box).length).match(/[^.!?\n]*$/)[0].trimStart();

function matching(box, typed) {
  const words = folded(typed).match(/\S+/g) ?? [];
  const here = boxes().filter((each) => each.dataset.bank && each !== box && "typed" in each.dataset);
  const all = [...bank, ...here.map((each) => ({ box: each.dataset.bank, text: each.value.trim() }))];
  const found = all.filter(({ text }) => !box.value.includes(text) && words.every((word) => folded(text).includes(word)));
  found.sort((one, other) => (other.box === box.dataset.bank) - (one.box === box.dataset.bank));
  return [...new Set(found.map(({ text }) => text))].slice(0, MOST_OFFERS);
}

function offer(box, { asked }) {
  const typed = "typed" in box.dataset ? fragmentIn(box) : "";
  const atEnd = box.selectionStart === box.value.length;
  let texts = atEnd && (asked || typed.length >= FEWEST_LETTERS) ? matching(box, typed) : [];
  offers.dataset.replaces = texts.length ? typed.length : 0;
  if (asked && !texts.length) texts = matching(box, "");
  offers.replaceChildren(
    ...texts.map((text) => Object.assign(document.createElement("li"), { textContent: text, role: "option", dir: "auto" })),
  );
  offers.hidden = !texts.length;
  offeredTo = texts.length ? box : undefined;
  placeOffers();
  if (asked) highlight(offers.firstChild);
}

function placeOffers() {
  if (!offeredTo) return;
  const { left, top, bottom, width } = offeredTo.getBoundingClientRect();
  Object.assign(offers.style, { left: `${left}px`, width: `${width}px` });
  const fitsBelow = bottom + offers.offsetHeight < innerHeight;
  offers.style.top = `${fitsBelow ? bottom : Math.max(top - offers.offsetHeight, 0)}px`;
}

function highlight(option) {
  if (!option) return;
  for (const each of offers.children) each.ariaSelected = String(each === option);
  option.scrollIntoView({ block: "nearest" });
}

function closeOffers() {
  offers.hidden = true;
  offeredTo = undefined;
}

// It takes the place of the machine's words, but is added to the teacher's own.
function take(option) {
  const box = offeredTo;
  const kept = box.value.slice(machinesIn(box).length, box.value.length - offers.dataset.replaces).trimStart();
  box.select();
  const gap = /\S$/.test(kept) ? (box.id === "steps" ? "\n" : " ") : "";
  document.execCommand("insertText", false, kept + gap + option.textContent); // so that Ctrl+Z undoes it
  closeOffers();
}

function reuse(box) {
  if (!box) return;
  edit(box);
  offer(box, { asked: true });
  if (!offeredTo) tell("#notice", "You have no earlier comments to reuse yet.");
}

function keyInBank(event) {
  const box = event.target;
  if (!box.dataset.bank || event.isComposing || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const current = offeredTo && $("[aria-selected=true]", offers);
  if (event.key === "ArrowDown" && offeredTo) highlight(current ? current.nextSibling : offers.firstChild);
  else if (event.key === "ArrowDown" && box.selectionStart === box.value.length) offer(box, { asked: true });
  else if (event.key === "ArrowUp" && current) highlight(current.previousSibling);
  else if (event.key === "Enter" && current) take(current);
  else if (event.key === "Escape" && current) closeOffers();
  else return;
  event.preventDefault();
}

KEYS.r = () => chosen && reuse($("textarea", chosen));
CLICKS[".reuse"] = (button) => reuse($("textarea", button.closest("section")));
CLICKS["#offers li"] = take;
offers.addEventListener("mousedown", (event) => event.preventDefault());
document.addEventListener("keydown", keyInBank, { capture: true });
for (const name of ["saved", "scroll"]) document.addEventListener(name, placeOffers, { capture: true });
document.addEventListener("focusout", closeOffers);
document.addEventListener("focusin", ({ target }) => (machineWords = target.matches("[data-machine]") ? target.value : ""));
document.addEventListener("input", ({ target }) => {
  if (!target.dataset.bank) return;
  target.dataset.typed = "";
  offer(target, { asked: false });
});

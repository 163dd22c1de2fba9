// Choosing dimensions, showing their evidence, and the keys.
const SETTLING = 800; // milliseconds: keys or clicks closer together than this are one gesture
const dimensions = $$(".dimension");
let chosen = dimensions[0];
let justScored;
let quotation = -1;
let touched = false;

const justNow = (time) => Date.now() - time < SETTLING;
const evidence = () => $$(`mark[data-for~="${chosen.dataset.place}"]`);

// Nothing moves under the pointer: a click closes no other dimension, and scrolls no form.
function choose(dimension, { seek = true, pointed = false } = {}) {
  if (!dimension) return;
  if (!pointed) for (const each of dimensions) each.classList.toggle("open", each === dimension);
  chosen = dimension;
  quotation = -1;
  for (const each of dimensions) each.ariaCurrent = each === chosen ? "true" : null;
  $("#essay").className = `d${chosen.dataset.place % 8}`;
  for (const mark of $$("mark.chosen")) mark.classList.remove("chosen");
  for (const mark of evidence()) mark.classList.add("chosen");
  if (!seek) return;
  if (!pointed) showChosen();
  nextEvidence();
}

// Where the whole of it does not fit, its top matters most: the score is there.
function showChosen() {
  const fits = chosen.offsetHeight < $(".form").clientHeight;
  chosen.scrollIntoView({ block: fits ? "nearest" : "start" });
}

function nextEvidence() {
  const marks = chosen ? evidence() : [];
  if (!marks.length) return;
  quotation = (quotation + 1) % marks.length;
  marks[quotation].scrollIntoView({ block: "center" });
}

const neighbour = (step) => dimensions[dimensions.indexOf(chosen) + step];

function showLevels() {
  for (const dimension of dimensions) {
    const score = parseFloat($(".score", dimension).value.replace(",", "."));
    const levels = $$(".level", dimension);
    const gaps = levels.map(({ dataset }) => Math.max(dataset.low - score, score - dataset.score, 0));
    const nearest = gaps.findIndex((gap) => gap === Math.min(...gaps));
    levels.forEach((level, place) => {
      level.ariaPressed = String(place === nearest && gaps[place] === 0);
      level.classList.toggle("nearest", place === nearest && gaps[place] > 0);
    });
  }
}

function giveScore(score) {
  touched = true;
  $(".score", chosen).value = score;
  showLevels();
  save();
}

// On a short scale one key is one dimension's score, right or wrong, so that a run of keys
// cannot slip by one. On a long scale it is the first digit.
function pressDigit(event) {
  const box = $(".score", chosen);
  if (Number(chosen.dataset.top) >= 10) return edit(box);
  event.preventDefault();
  giveScore(event.key);
  justScored = chosen;
  choose(neighbour(1));
}

// The 5 of 2.5 belongs with the 2, and must not become the next dimension's score.
function pressPoint() {
  if (!justScored) return;
  choose(justScored);
  const box = $(".score", chosen);
  box.focus();
  box.value += ".";
  box.setSelectionRange(box.value.length, box.value.length);
}

function edit(box) {
  box?.focus();
  if (box?.matches("input")) box.select();
  else box?.setSelectionRange(box.value.length, box.value.length);
}

// The second half of a double click, or of a double press, must not accept an essay unread.
function accept() {
  if (!touched && $("#total")?.value && justNow(recent.movedAt)) {
    recent.movedAt = Date.now();
    return tell("#notice", "Not accepted: this essay has only just opened.");
  }
  tell("#notice", "");
  go(editor.dataset.next, "skip" in $("#accept").dataset ? undefined : { action: "accept" });
}

Object.assign(KEYS, {
  a: accept,
  enter: accept,
  j: () => choose(neighbour(1)),
  k: () => choose(neighbour(-1)),
  e: nextEvidence,
  ".": pressPoint,
  ",": pressPoint,
  c: () => chosen && edit($("textarea", chosen)),
  o: () => edit($("#summary")),
  t: () => edit($("#total")),
  n: () => go($("#next")?.href),
  arrowright: () => go($("#next")?.href),
  p: () => go($("#previous")?.href),
  arrowleft: () => go($("#previous")?.href),
  l: openFinder,
  b: () => go($("#blind").dataset.go),
  escape: () => $$("input[aria-invalid]").forEach(discardScore),
});

function discardScore(box) {
  if (box.matches("input")) discard(box);
  showLevels();
}

function keyInBox(event, box) {
  const finished = event.key === "Enter" && (box.matches("input") || event.ctrlKey || event.metaKey);
  if (!finished && event.key !== "Escape") return;
  event.preventDefault();
  if (!finished && box.ariaInvalid) discardScore(box);
  $("#essay").focus();
  if (finished && box.matches(".score")) choose(neighbour(1));
}

// Words typed with no box to take them, or while the page was changing, are not shortcuts.
function isStray(event) {
  const unknown = /^\p{L}$/u.test(event.key) && !KEYS[event.key.toLowerCase()];
  const typing = /^(.|Enter)$/u.test(event.key) && (leaving || justNow(recent.strayAt));
  return unknown || typing;
}

function ignoreTyping() {
  recent.strayAt = Date.now();
  if (!leaving) tell("#notice", "Those keys were ignored. C writes a comment, and L finds a name.");
}

document.addEventListener("keydown", (event) => {
  const target = event.target;
  if (event.isComposing || event.defaultPrevented || target.closest("dialog") || $("dialog[open]")) return;
  if (target.matches("[data-key]")) return keyInBox(event, target);
  // A key held down must not accept essays that nobody has read.
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.matches("input, select")) return;
  if (event.key === "Enter" && target.matches("a, button, summary")) return;
  if (isStray(event)) return ignoreTyping();
  if (leaving) return;
  if (chosen && /^\d$/.test(event.key)) return pressDigit(event);
  const action = KEYS[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
  justScored = undefined;
});

Object.assign(CLICKS, {
  "#accept": accept,
  "#keep": () => go(location.href, { action: "keep" }),
  "#clear": () => save({ action: "clear" }),
  "#penalty": (button) =>
    post(button.dataset.post).then(
      () => go(location.href),
      (error) => tell("#problem", error.message),
    ),
  "#add-up": () => save({ total: "" }),
  "[data-restore]": ({ dataset }) => save({ ["words" in dataset ? "restore_words" : "restore"]: Number(dataset.restore) }),
  ".level": (button) => giveScore(button.dataset.score),
  mark: (mark) => {
    choose(dimensions[mark.dataset.for.split(" ")[0]], { seek: false });
    showChosen();
  },
});

// Before the click's own action, so that a level goes to the dimension that it is in.
function pointAt({ target, detail }) {
  justScored = undefined;
  const dimension = target.closest(".dimension");
  if (!dimension) return;
  // The levels open under the heading and above the comment, so only the heading opens them.
  if (target.closest(".heading, .origin")) dimension.classList.add("open");
  if (dimension !== chosen) choose(dimension, { pointed: detail > 0 });
  else if (target.closest(".choose")) nextEvidence();
  if (detail && target.closest(".choose")) $("#essay").focus();
}
document.addEventListener("click", pointAt, { capture: true });

// A phone's keyboard takes half the page, and a comment grows as it is typed.
const showFocused = () => $("[data-key]:focus")?.scrollIntoView({ block: "nearest" });
addEventListener("resize", showFocused);

document.addEventListener("keyup", (event) => {
  const dimension = event.key === "Tab" && event.target.closest(".dimension");
  if (dimension && dimension !== chosen) choose(dimension);
});

function fitToText(box) {
  box.style.height = "auto";
  box.style.height = `${box.scrollHeight + 2}px`;
}

if (!CSS.supports("field-sizing", "content")) {
  const fitAll = () => $$("textarea").forEach(fitToText);
  for (const name of ["input", "saved"]) document.addEventListener(name, fitAll);
  fitAll();
}
for (const box of $$("input[data-key]")) box.addEventListener("focus", () => box.select());
// The second half of a double click must not act on whatever the first half has put there.
let firstClicked;
function ignoreSecondClick(event) {
  const control = event.target.closest("button, a, #offers li");
  if (event.detail < 2) firstClicked = control;
  else if (control && control !== firstClicked) {
    event.preventDefault();
    event.stopPropagation();
  }
}
addEventListener("click", ignoreSecondClick, { capture: true });
document.addEventListener("input", (event) => (touched ||= event.target.matches("[data-key]")));
document.addEventListener("saved", showLevels);
showLevels();
choose(chosen, { seek: false });
$("#essay").focus();

// Margin notes. A note is named "start-end-kind", in visible characters: see margin.py.
const paragraphs = $$("#essay .text > p");
const characters = paragraphs.flatMap(visibleCharacters);
const cards = () => $$("#essay .note");
const spanOf = (card) => card.dataset.note.split("-", 2).map(Number);

function visibleCharacters(paragraph) {
  const found = [];
  const texts = document.createTreeWalker(paragraph, NodeFilter.SHOW_TEXT);
  for (let node; (node = texts.nextNode()); ) {
    for (const { 0: character, index } of node.data.matchAll(/\S/gu)) {
      found.push({ paragraph, node, from: index, to: index + character.length });
    }
  }
  return found;
}

function rangeOf(start, end) {
  const range = new Range();
  range.setStart(characters[start].node, characters[start].from);
  range.setEnd(characters[end - 1].node, characters[end - 1].to);
  return range;
}

function place(card) {
  const [start] = spanOf(card);
  const { paragraph } = characters[start];
  if (!paragraph.nextElementSibling?.matches(".margin")) {
    paragraph.after(Object.assign(document.createElement("div"), { className: "margin" }));
  }
  const margin = paragraph.nextElementSibling;
  margin.insertBefore(card, [...margin.children].find((other) => spanOf(other)[0] > start) ?? null);
}

function underline() {
  const ranges = (selector) => $$(selector).map((card) => rangeOf(...spanOf(card)));
  for (const kind of ["praise", "advice", "correction"]) {
    CSS.highlights?.set(kind, new Highlight(...ranges(`#essay .note.${kind}:not(.deleted)`)));
  }
  CSS.highlights?.set("noted", new Highlight(...ranges("#essay .note:is(:hover, :focus-within)")));
}

function dropEmptyCards() {
  for (const card of cards()) {
    const box = $("textarea", card);
    if (box.value) card.classList.remove("deleted");
    else if (!isUnsaved(box) && box !== document.activeElement && !card.matches(".deleted")) card.remove();
  }
  underline();
}

function showNotes(page) {
  for (const card of $$("#notes .note", page)) {
    const shown = $(`#essay .margin [data-note="${card.dataset.note}"]`);
    if (shown) $(".author", shown).textContent = $(".author", card).textContent;
    else place(card);
  }
  dropEmptyCards();
}

// Only in scripts that put spaces between words.
function splitsAWord(at) {
  if (at === 0 || characters[at]?.paragraph !== characters[at - 1].paragraph) return false;
  return /^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]{2}$/u.test(rangeOf(at - 1, at + 1));
}

// The places of the selected words, taking in the rest of any word that is only half selected.
function selected() {
  const selection = getSelection();
  if (selection.isCollapsed || document.activeElement.matches("textarea, input")) return null;
  const range = selection.getRangeAt(0);
  const inside = ({ node, from, to }) => range.isPointInRange(node, from) && range.isPointInRange(node, to);
  let [start, end] = [characters.findIndex(inside), characters.findLastIndex(inside) + 1];
  if (start < 0) return null;
  while (splitsAWord(start)) start -= 1;
  while (splitsAWord(end)) end += 1;
  return [start, end];
}

function addNote(kind) {
  const span = $("#note-tools") && selected();
  if (!span) return ignoreTyping();
  const name = `${span.join("-")}-${kind}`;
  if (!$(`#note-${name}`)) {
    const card = $("#new-note").content.firstElementChild.cloneNode(true);
    card.classList.add(kind);
    card.dataset.note = name;
    $("strong", card).textContent = kind[0].toUpperCase() + kind.slice(1);
    $("q", card).textContent = rangeOf(...span);
    $("textarea", card).id = `note-${name}`;
    Object.assign($("textarea", card).dataset, { key: name, bank: kind });
    place(card);
  }
  getSelection().removeAllRanges();
  $(`#note-${name}`).closest(".note").classList.remove("deleted");
  edit($(`#note-${name}`));
}

KEYS.m = () => addNote("advice");
Object.assign(CLICKS, {
  "[data-kind]": (button) => addNote(button.dataset.kind),
  "#restore-notes": () => save({ restore_notes: true }),
  // The card keeps its place and size, so the next note does not slide under the pointer.
  ".note .delete": (button) => {
    const card = button.closest(".note");
    const box = $("textarea", card);
    card.style.minHeight = `${card.offsetHeight}px`;
    card.dataset.words = box.value;
    card.classList.add("deleted");
    box.value = "";
    $("#essay").focus();
    save();
  },
  ".note .undo": (button) => {
    const card = button.closest(".note");
    card.classList.remove("deleted");
    $("textarea", card).value = card.dataset.words;
    $("#essay").focus();
    save();
  },
});
$("#note-tools")?.addEventListener("pointerdown", (event) => event.preventDefault());
document.addEventListener("selectionchange", () => $("#note-tools")?.toggleAttribute("hidden", !selected()));
document.addEventListener("saved", (event) => showNotes(event.detail));
for (const name of ["focusin", "mouseover"]) $("#essay").addEventListener(name, underline);
$("#essay").addEventListener("focusout", () => setTimeout(dropEmptyCards));
showNotes(document);

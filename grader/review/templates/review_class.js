// What every page has: finding an essay, and decisions about the whole class.
const search = $("#search");
let lastSearch = Promise.resolve();

// Other scripts add to these: a key's name, or a selector, and what it does.
const KEYS = { "?": () => $("#keys").showModal() };
const CLICKS = {
  "#help": KEYS["?"],
  "#blind": (button) => go(button.dataset.go),
  "#notice": () => tell("#notice", ""),
  "#recalibrate": () => calibrate("/recalibrate/preview"),
  "[data-calibrate]": ({ dataset: { calibrate: path, ...query } }) => calibrate(path, { changes: true, query }),
  "#accept-class": () => calibrate("/class/preview"),
  ".steps a, #entries a": (anchor) => go(anchor.href),
};

function find() {
  lastSearch = lastSearch.then(async () => {
    const wanted = search.value;
    if (wanted === search.dataset.found) return;
    try {
      const page = parse(await (await ask(link("/list", { search: wanted }))).text());
      $("#entries").replaceChildren(...($("#entries", page) ?? $("main", page)).childNodes);
      search.dataset.found = wanted;
    } catch (error) {
      $("#entries").textContent = error.message;
    }
  });
  return lastSearch;
}

// The box has the cursor before the next key arrives, so no letter of a name is a shortcut.
function openFinder() {
  $("#finder").showModal();
  search.select();
  delete search.dataset.found;
  find();
}

search.addEventListener("input", find);
search.form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!search.value.trim() && $("#continue")) return go($("#continue").href);
  await find();
  const found = $$("#entries tbody a");
  if (found.length === 1) go(found[0].href);
  else found[0]?.focus();
});
search.closest(".list").addEventListener("keydown", (event) => {
  if (event.key === "Escape") return $("#finder")?.close();
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const stops = [search, ...$$("#entries tbody a")];
  stops[stops.indexOf(event.target) + step]?.focus();
});

async function calibrate(path, { changes = false, query = {} } = {}) {
  if (!(await save())) return;
  const dialog = $("#calibration");
  $("#outcome").textContent = "Working…";
  if (!dialog.open) dialog.showModal();
  try {
    $("#outcome").innerHTML = (await post(link(path, query))).html;
  } catch (error) {
    $("#outcome").textContent = error.message;
    return;
  }
  if (!changes) return;
  if (dialog.open) dialog.addEventListener("close", () => go(location.href), { once: true });
  else go(location.href);
}

for (const form of $$("form.everyone")) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    calibrate("/class/row", { changes: true, query: Object.fromEntries(new FormData(form)) });
  });
}

document.addEventListener("click", (event) => {
  if (event.ctrlKey || event.metaKey) return;
  for (const [selector, action] of Object.entries(CLICKS)) {
    const element = event.target.closest(selector);
    if (!element) continue;
    event.preventDefault();
    // After a click with the mouse, Enter and the arrows go back to the essay.
    if (event.detail && element.closest("#rubric")) $("#essay").focus();
    return action(element);
  }
});

// The list has no shortcuts: whatever is typed there is a search.
if (!editor) {
  search.focus();
  document.addEventListener("keydown", (event) => {
    const typed = /^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey;
    if (typed && !$("dialog[open]") && !event.target.closest(".everyone")) search.focus();
  });
}

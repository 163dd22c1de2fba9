// Forms are sent in the background, so that a refusal leaves everything typed where it was.
const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
const LARGEST = Number(document.body.dataset.largestUpload);
const POLL = 700; // milliseconds
let unsaved = false;

function tell(problem) {
  $("#problem").textContent = problem;
  $("#problem").hidden = !problem;
  $("#busy").hidden = true;
}

async function post(form, fields) {
  const size = fields.getAll("files").reduce((sum, file) => sum + file.size, 0);
  if (size > LARGEST) throw new Error(`That is over ${LARGEST / 2 ** 20} MB. Add the files in smaller batches, without any video.`);
  const inAddress = "query" in form.dataset;
  const address = form.getAttribute("action") + (inAddress ? `&${new URLSearchParams(fields)}` : "");
  const response = await fetch(address, { method: "POST", body: inAddress ? null : fields }).catch(() => {
    throw new Error("The grader is not running. Start it again, and open its new address.");
  });
  if (response.status === 403) throw new Error(await response.text());
  const reply = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(reply.error ?? "Something went wrong: see the terminal.");
  return reply.go || form.dataset.go;
}

async function send(form, fields) {
  if (!$("#busy").hidden) return;
  tell("");
  $("#busy").hidden = false;
  try {
    const address = await post(form, await fields);
    unsaved = false;
    if (address) location.assign(address);
    else location.reload();
  } catch (error) {
    tell(error.message);
    if (form.matches(".drop")) for (const box of $$("[type=file]", form)) box.value = "";
  }
}

document.addEventListener("submit", (event) => {
  if (event.target.method !== "post") return;
  event.preventDefault();
  send(event.target, new FormData(event.target, event.submitter));
});

// A dropped folder is walked here, as a browser sends only files.
async function filesIn(entry) {
  if (entry.isFile) return [[await new Promise((...done) => entry.file(...done)), entry.fullPath]];
  const [reader, found] = [entry.createReader(), []];
  for (let batch; (batch = await new Promise((...done) => reader.readEntries(...done))).length; ) {
    for (const each of batch) found.push(...(await filesIn(each)));
  }
  return found;
}

async function dropped(form, items) {
  const fields = new FormData(form);
  const entries = items.map((item) => item.webkitGetAsEntry() ?? item.getAsFile());
  for (const entry of entries) {
    for (const [file, path] of entry instanceof File ? [[entry, entry.name]] : await filesIn(entry)) fields.append("files", file, path);
  }
  return fields;
}

// The whole page takes a drop: a file that missed the box would otherwise replace the page.
const zone = $(".drop");
const hasFiles = (event) => event.dataTransfer.types.includes("Files") && !event.target.matches?.("[type=file]");
zone?.addEventListener("change", ({ target }) => target.files?.length && send(zone, new FormData(zone)));
for (const name of ["dragover", "dragleave", "drop"]) {
  addEventListener(name, (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    zone?.classList.toggle("over", name === "dragover");
    if (zone && name === "drop") send(zone, dropped(zone, [...event.dataTransfer.items].filter((item) => item.kind === "file")));
  });
}

async function follow() {
  if (!$("#live[data-running]")) return;
  try {
    const response = await fetch(location.href);
    if (response.redirected) return location.assign(response.url);
    const body = (await response.text()).split("</head>")[1];
    const fresh = $("#live", new DOMParser().parseFromString(body, "text/html"));
    if (fresh.outerHTML !== $("#live").outerHTML) $("#live").replaceWith(fresh);
    setTimeout(follow, POLL);
  } catch {
    tell("The grader has stopped. What was graded is saved: start it again to go on.");
  }
}

// What was unfolded stays so when a change reloads the page.
for (const fold of $$("details[id]")) {
  fold.open = Boolean(history.state?.[fold.id]);
  fold.addEventListener("toggle", () => history.replaceState({ ...history.state, [fold.id]: fold.open }, ""));
}

$("#problem").addEventListener("click", () => tell(""));
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
addEventListener("pageshow", (event) => event.persisted && location.reload());
setTimeout(follow, POLL);

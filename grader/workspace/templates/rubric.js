// The rubric's grid: adding and removing its pieces, and reading it as data.
const grid = $("#rubric");

function read(item) {
  const found = {};
  for (const each of $$("[name]:not(button, [type=file]), [data-list]", item)) {
    if (each.parentElement.closest("[data-item]") !== item) continue;
    if (each.dataset.list) found[each.dataset.list] = $$(":scope > [data-item]:not(.removed)", each).map(read);
    else found[each.name] = each.type === "checkbox" ? each.checked : each.value.trim();
  }
  return found;
}

grid.addEventListener("formdata", ({ formData }) => {
  for (const name of new Set(formData.keys())) if (!["files", "then"].includes(name)) formData.delete(name);
  formData.set("form", JSON.stringify(read(grid)));
});

// What is removed stays in its place, struck out, until the rubric is saved.
grid.addEventListener("click", ({ target, detail }) => {
  if (detail > 1) return;
  if (target.matches(".add")) {
    const item = target.previousElementSibling.content.firstElementChild.cloneNode(true);
    target.previousElementSibling.before(item);
    $("textarea, input:not([type=hidden])", item).focus();
  } else if (target.matches(".remove")) {
    const item = target.closest("[data-item]");
    const removed = item.classList.toggle("removed");
    for (const box of $$("input, textarea, select", item)) box.disabled = Boolean(box.closest(".removed"));
    target.textContent = removed ? "↶" : "×";
    target.ariaLabel = target.title = target.title.replace(/^\w+/, removed ? "Restore" : "Remove");
    unsaved = true;
  }
});

// A question that informs several rows stands under each, and is reworded in all of them.
grid.addEventListener("input", ({ target }) => {
  unsaved = true;
  const place = target.previousElementSibling;
  if (place?.name !== "place" || !place.value) return;
  for (const twin of $$(`[name=place][value="${place.value}"]`)) {
    if (twin !== place) twin.nextElementSibling.value = target.value;
  }
});

// Enter in a box would press the first button, and grade the class with half a rubric.
grid.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input:not([type=file])")) event.preventDefault();
});

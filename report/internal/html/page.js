
"use strict";
(() => {
  const form = document.getElementById("filters");
  if (!form) return;
  const [search, group, impact, status] = ["search", "group", "impact", "status"].map(id => document.getElementById(id));
  const reset = form.querySelector("button");
  const boxes = [...form.querySelectorAll("#levels input")];
  const sections = [...document.querySelectorAll(".section")].map(element => ({
    element,
    open: element.open,
    count: element.querySelector(".count"),
    lists: [...element.querySelectorAll(".changes")].map(list => ({list, rows: [...list.children]})),
  }));
  const texts = new Map();
  // The cell of the picture whose changes alone are shown, if any.
  let cell = null;

  const textOf = row => {
    // A plain textContent would run the last word of one block into the first of the next.
    if (!texts.has(row)) {
      const parts = [...row.lastElementChild.children].map(part => part.textContent);
      texts.set(row, parts.join(" ").toLowerCase());
    }
    return texts.get(row);
  };
  const show = (element, shown) => {
    if (element.hidden === shown) element.hidden = !shown;
  };
  const figure = n => n.toLocaleString("en");

  const apply = () => {
    const terms = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const levels = new Set(boxes.filter(box => box.checked).map(box => box.value));
    const inGroup = group?.value;
    const impacts = impact?.value ? impact.value.split(" ") : null;
    const ids = cell && new Set(cell.dataset.changes.split(" "));
    const filtered = Boolean(terms.length || levels.size < boxes.length || inGroup || impacts || ids);
    const matches = row => !filtered || levels.has(row.getAttribute("data-level")) &&
      (!ids || ids.has(row.id)) &&
      (!inGroup || row.getAttribute("data-groups").split(" ").includes(inGroup)) &&
      (!impacts || impacts.includes(row.getAttribute("data-impact"))) &&
      terms.every(term => textOf(row).includes(term));

    let shown = 0, total = 0;
    for (const section of sections) {
      let inSection = 0;
      for (const {list, rows} of section.lists) {
        const kept = rows.map(matches);
        const inList = kept.filter(Boolean).length;
        show(list, inList > 0);
        if (inList > 0) {
          rows.forEach((row, i) => show(row, kept[i]));
          list.style.containIntrinsicHeight = `${inList * 60}px`;
        }
        inSection += inList;
        total += rows.length;
      }
      show(section.element, inSection > 0);
      section.element.open = filtered || section.open;
      section.count.textContent = figure(inSection);
      shown += inSection;
    }
    for (const comparison of document.querySelectorAll(".comparison")) {
      show(comparison, !filtered || Boolean(comparison.querySelector(".section:not([hidden])")));
    }
    const all = `${figure(total)} ${total === 1 ? "change" : "changes"}`;
    status.textContent = (cell ? `${cell.dataset.where}: ` : "") + (filtered ? `${figure(shown)} of ${all}` : all);
    show(reset, filtered);
  };

  const clear = () => {
    cell = null;
    for (const control of [search, group, impact]) if (control) control.value = "";
    for (const box of boxes) box.checked = true;
  };

  // A link must lead to its change even where a filter or a closed section hides it.
  const reveal = () => {
    const row = document.getElementById(location.hash.slice(1));
    if (!row?.matches(".changes > li")) return;
    if (row.closest("[hidden]")) {
      clear();
      apply();
    }
    row.closest(".section").open = true;
    row.scrollIntoView({block: "nearest"});
  };

  form.addEventListener("input", apply);
  form.addEventListener("submit", event => event.preventDefault());
  form.addEventListener("reset", event => {
    event.preventDefault();
    clear();
    apply();
    search.focus();
  });
  document.getElementById("picture")?.addEventListener("click", event => {
    const link = event.target.closest("a");
    if (!link) return;
    clear();
    cell = link;
    apply();
  });
  document.addEventListener("keydown", event => {
    if (event.key === "/" && event.target !== search && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      search.focus();
    }
  });
  addEventListener("hashchange", reveal);

  form.hidden = false;
  apply();
  reveal();
})();

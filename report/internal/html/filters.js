
// The controls and the address both set one view, and render makes the page show it.
(() => {
  const form = document.getElementById("filters");
  if (!form) return;
  const [search, group, impact, status, nothing, overview] =
    ["search", "group", "impact", "status", "nothing", "overview"].map(id => document.getElementById(id));
  const reset = form.querySelector("button");
  const chips = [...form.querySelectorAll("#levels input")];
  const cells = new Map([...document.querySelectorAll("#picture a")].map(link => [link.dataset.where, link]));
  const sections = [...document.querySelectorAll(".section")].map(element => ({
    element,
    open: element.open,
    count: element.querySelector(".count"),
    lists: [...element.querySelectorAll(".changes")].map(list => ({list, rows: [...list.children]})),
  }));
  let view = Address.everything;
  // typing says that the last step for Back is a search that is still being typed.
  let typing = false;
  let wasFiltered = false;

  const show = (element, shown) => {
    if (element && element.hidden === shown) element.hidden = !shown;
  };
  const figure = n => n.toLocaleString("en");

  // showNames says by which names a row matched, unless that is the one that it starts with.
  const notes = new Map();
  const showNames = (row, names) => {
    const most = 6;
    const note = notes.get(row);
    if (names.length === 0 || names[0] === row.querySelector("p > .subject")?.textContent) return show(note, false);
    const p = note ?? Object.assign(document.createElement("p"), {className: "matched"});
    if (!note) row.querySelector("p").after(p);
    notes.set(row, p);
    // The shortest names are the closest to what was typed.
    const best = [...names].sort((a, b) => a.length - b.length).slice(0, most);
    const marks = best.map(name => Object.assign(document.createElement("mark"), {textContent: name}));
    p.replaceChildren("Matches ", ...marks.flatMap(mark => [mark, " "]), names.length > most ? `and ${figure(names.length - most)} more` : "");
    show(p, true);
  };

  const setControls = () => {
    if (search.value !== view.q) search.value = view.q;
    for (const [select, value] of [[group, view.group], [impact, view.impact]]) {
      if (select) select.selectedIndex = Math.max([...select.options].findIndex(option => option.value === value), 0);
    }
    for (const chip of chips) chip.checked = view.only === null || view.only.split(",").includes(chip.value);
  };

  // filterRows hides what the controls rule out. It returns how many rows each chip would show, checked or not.
  const filterRows = (cell, filtered) => {
    const match = Search.matcher(search.value);
    const inGroup = group?.selectedOptions[0].dataset.number;
    const impacts = impact?.value && impact.value.split(" ");
    const ids = cell && new Set(cell.dataset.changes.split(" "));
    const checked = new Set(chips.filter(chip => chip.checked).map(chip => chip.value));
    const byChip = new Map(chips.map(chip => [chip.value, 0]));
    const keep = row => {
      const names = (!ids || ids.has(row.id)) &&
        (!inGroup || row.getAttribute("data-groups").split(" ").includes(inGroup)) &&
        (!impacts || impacts.includes(row.getAttribute("data-impact"))) && match(row);
      if (!names) return false;
      const chip = row.getAttribute("data-chip");
      byChip.set(chip, byChip.get(chip) + 1);
      showNames(row, names);
      return checked.has(chip);
    };
    for (const section of sections) {
      let inSection = 0;
      for (const {list, rows} of section.lists) {
        const kept = rows.map(keep);
        const inList = kept.filter(Boolean).length;
        show(list, inList > 0);
        if (inList > 0) {
          rows.forEach((row, i) => show(row, kept[i]));
          list.style.containIntrinsicHeight = `${inList * 60}px`;
        }
        inSection += inList;
      }
      show(section.element, inSection > 0);
      if (filtered || wasFiltered) section.element.open = filtered || section.open;
      section.count.textContent = figure(inSection);
    }
    wasFiltered = filtered;
    return byChip;
  };

  const render = () => {
    setControls();
    const cell = cells.get(view.cell);
    const narrowed = Boolean(search.value.trim() || chips.some(chip => !chip.checked) || group?.value || impact?.value);
    const filtered = narrowed || Boolean(cell);
    const byChip = filterRows(cell, filtered);
    for (const comparison of document.querySelectorAll(".comparison")) {
      show(comparison, !filtered || Boolean(comparison.querySelector(".section:not([hidden])")));
    }
    // The picture would stand between the controls and what they found.
    show(overview, !narrowed);

    let shown = 0, unchecked = 0;
    for (const chip of chips) {
      const n = byChip.get(chip.value);
      chip.nextElementSibling.textContent = figure(n);
      if (chip.checked) shown += n;
      else unchecked += n;
    }
    const total = sections.flatMap(section => section.lists).reduce((sum, {rows}) => sum + rows.length, 0);
    const all = `${figure(total)} ${total === 1 ? "change" : "changes"}`;
    status.textContent = (cell ? `${view.cell}: ` : "") + (filtered ? `${figure(shown)} of ${all}` : all);
    nothing.textContent = unchecked > 0 ? `No change matches among the sorts that are checked. ${figure(unchecked)} would among the others.` :
      search.value.trim() ? `No change matches “${search.value.trim()}”. All the words must be in one name.` : "No change matches these filters.";
    show(nothing, shown === 0);
    show(reset, filtered);
  };

  // reveal leads to the change that the view names, even where a filter or a closed section hides it.
  const reveal = () => {
    document.querySelector(".current")?.classList.remove("current");
    const row = document.getElementById(view.change)?.closest(".changes > li");
    if (!row) return;
    if (row.closest("[hidden]")) go({...Address.everything, change: view.change}, false);
    row.classList.add("current");
    row.closest(".section").open = true;
    row.scrollIntoView({block: "nearest"});
  };

  const go = (next, isNewStep) => {
    view = next;
    Address.write(view, isNewStep);
    render();
  };

  // narrow takes a view from the controls, and brings the start of the results onto the screen.
  const narrow = (next, isNewStep) => {
    go(next, isNewStep);
    reveal();
    const top = form.parentElement.getBoundingClientRect().top;
    if (top < 0) scrollBy(0, top);
  };

  const followAddress = () => {
    view = Address.read();
    typing = false;
    render();
    reveal();
  };

  form.addEventListener("input", event => {
    const checked = chips.filter(chip => chip.checked).map(chip => chip.value);
    const only = checked.length < chips.length ? checked.join() : null;
    const stillTyping = typing && event.target === search;
    typing = event.target === search;
    narrow({q: search.value, group: group?.value ?? "", impact: impact?.value ?? "", only, cell: view.cell, change: ""}, !stillTyping);
  });
  form.addEventListener("submit", event => event.preventDefault());
  form.addEventListener("reset", event => {
    event.preventDefault();
    typing = false;
    narrow(Address.everything, true);
    search.focus();
  });
  // A link to a change keeps the filters, and a cell of the picture replaces them with its own.
  document.addEventListener("click", event => {
    const link = event.target.closest("a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    const change = link.hash.slice(1);
    const next = link.dataset.where ? {...Address.everything, cell: link.dataset.where, change} : {...view, change};
    // This step makes the change the document's target, where the keyboard and a screen reader go on from.
    const isThere = location.hash === link.hash;
    location.hash = change;
    typing = false;
    go(next, isThere);
    reveal();
  });
  document.addEventListener("keydown", event => {
    const takesText = event.target === search || event.target.matches("select");
    if (event.key === "/" && !takesText && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      search.focus();
    }
  });
  addEventListener("popstate", followAddress);
  addEventListener("pageshow", event => event.persisted && followAddress());

  form.hidden = false;
  followAddress();
})();


// Address keeps the view in the fragment of the page's address, so that it can be reloaded, shared and gone back to.
// A view with no filter is the bare ID of a change. Any other reads "q=port&group=apps/v1&only=breaking&change=ID".
const Address = (() => {
  const everything = {q: "", group: "", impact: "", only: null, cell: "", change: ""};

  const read = () => {
    const fragment = location.hash.slice(1);
    if (!fragment.includes("=")) return {...everything, change: fragment};
    const given = new URLSearchParams(fragment);
    return Object.fromEntries(Object.entries(everything).map(([key, none]) => [key, given.get(key) ?? none]));
  };

  const fragmentOf = view => {
    const set = Object.keys(everything).filter(key => view[key] !== everything[key]);
    if (set.every(key => key === "change")) return view.change;
    const encode = value => encodeURIComponent(value.toWellFormed?.() ?? value).replace(/%2F|%3A|%2C/g, decodeURIComponent);
    return set.map(key => `${key}=${encode(view[key])}`).join("&");
  };

  // write puts a view in the address, as a new step for Back or in place of the last.
  const write = (view, isNewStep) => {
    const fragment = fragmentOf(view);
    const address = location.href.split("#")[0] + (fragment && `#${fragment}`);
    try {
      history[isNewStep && address !== location.href ? "pushState" : "replaceState"](null, "", address);
    } catch {
      // A viewer may show the page under an address that it cannot change. The filters still work there.
    }
  };
  return {everything, read, write};
})();

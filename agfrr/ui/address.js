// Keeps the address bar current, and tells the server when the browser has gone elsewhere.

const seen = {
  tab: null, // The server's name for this session.
  query: null, // What it last showed.
  awaited: null, // The number of an address that it has yet to follow.
  isLanding: true, // Nothing was written since the page was loaded, or since Back.
  isStop: false, // The address is one that the visitor came to, so the next change is a new step.
};
let send, focused;

function arrive(query) {
  Object.assign(seen, { awaited: Date.now(), isLanding: true });
  setTimeout(() => send("arrival", { query, number: seen.awaited, tab: seen.tab }));
}

function write(query) {
  const dataOf = (text) => text?.match(/\b(data|upload)=[^&]*/)?.[0];
  const isChange = !seen.isLanding && query !== seen.query;
  const isStep = isChange && (seen.isStop || dataOf(query) !== dataOf(seen.query));
  if (location.search !== `?${query}`) {
    // On another page, Streamlit has made the step already and left its query empty.
    history[isStep && location.search ? "pushState" : "replaceState"]({}, "", `?${query}`);
  }
  seen.isStop = seen.isLanding || (seen.isStop && !isChange);
  seen.isLanding = false;
}

// A control that the app has moved is a new element (see controls.py), which lacks the focus.
function refocus() {
  if (!focused || focused.element.isConnected || document.activeElement !== document.body) return;
  document.querySelector(`[class*="${focused.key}--"] input`)?.focus({ preventScroll: true });
}

new MutationObserver(refocus).observe(document.body, { childList: true, subtree: true });
addEventListener("popstate", () => arrive(location.search.slice(1)));
addEventListener("focusin", ({ target }) => {
  const holder = target.closest("[data-testid=stElementContainer]");
  const key = holder?.className.match(/st-key-\S+/)?.[0].replace(/--\d+$/, "");
  focused = key && { key, element: target };
});

export default function ({ data, parentElement, setStateValue }) {
  send = setStateValue;
  if (!parentElement.querySelector("span")) parentElement.append(document.createElement("span"));
  const secure = location.protocol === "https:" ? "; Secure" : "";
  document.cookie = `${data.cookie}; Path=/; SameSite=Strict${secure}`;

  const isNewSession = seen.tab && seen.tab !== data.tab;
  seen.tab = data.tab;
  // After a long break the server starts afresh, and may not have been told what was shown.
  if (isNewSession) seen.awaited = null;
  if (isNewSession && seen.query && seen.query !== data.began) return arrive(seen.query);
  if (seen.awaited && seen.awaited !== data.arrival) return;
  if (!data.leaveAlone) write(data.query);
  seen.query = data.query;
}

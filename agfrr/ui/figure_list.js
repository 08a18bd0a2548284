// Lists the page's charts. The browser saves them, through the buttons of their own toolbars.

const STYLES = `<style>
  div { display: flex; align-items: center; gap: 0.5rem; padding-block: 0.25rem; }
  span { flex: 1; }
  button {
    font: inherit; color: inherit; background: none; cursor: pointer; padding: 0.4rem 0.9rem;
    border: 1px solid var(--st-border-color); border-radius: var(--st-button-radius);
  }
  button:hover { border-color: var(--st-primary-color); }
</style>`;

function row(chart) {
  const heading = chart.closest("[class*=st-key-card_]")?.querySelector("h3");
  const name = heading?.innerText.trim() || chart.ariaLabel.split(".")[0];
  const line = document.createElement("div");
  line.appendChild(document.createElement("span")).textContent = name;
  for (const format of ["PNG", "SVG"]) {
    Object.assign(line.appendChild(document.createElement("button")), {
      textContent: format,
      ariaLabel: `${name} as ${format}`,
      onclick: () => chart.querySelector(`[title="Save as ${format}"]`)?.click(),
    });
  }
  return line;
}

export default function ({ parentElement }) {
  const list =
    parentElement.querySelector("section") ??
    parentElement.appendChild(document.createElement("section"));
  const fill = () => {
    const rows = [...document.querySelectorAll(".chart")].map(row);
    list.innerHTML = STYLES + (rows.length ? "" : "This page has none. Explore has several.");
    list.append(...rows);
  };
  // Charts may come and go while the list is out of sight.
  const watching = new IntersectionObserver(fill);
  watching.observe(list);
  fill();
  return () => watching.disconnect();
}

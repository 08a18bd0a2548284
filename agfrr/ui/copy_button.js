// Copies the code block of a container. Streamlit's own button goes with `disableDataExport`.

const STYLES = `<style>
  button {
    font: inherit; color: inherit; background: none; cursor: pointer; min-width: 5.5rem; height: 2.5rem;
    border: 1px solid var(--st-border-color); border-radius: var(--st-button-radius);
  }
  button:hover { border-color: var(--st-primary-color); }
</style>`;

export default function ({ parentElement, data }) {
  const holder =
    parentElement.querySelector("span") ?? parentElement.appendChild(document.createElement("span"));
  holder.innerHTML = `${STYLES}<button aria-live="polite">Copy</button>`;
  const button = holder.lastElementChild;
  button.onclick = () => {
    // `navigator.clipboard` is missing over plain HTTP, which is how a class is served.
    getSelection().selectAllChildren(document.querySelector(`.st-key-${data} code`));
    button.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
  };
}

// Draws a Plotly figure, and updates it in place when the next one arrives.

const TOOLBAR_HEIGHT = 24;
const LEAST_SAVED_WIDTH = 600;
// Name → its icon in a box of 24 × 24, and what it does. Plotly's own toolbar would lie on the figure.
const TOOLS = {
  "Reset view": ["M4 11l8-7 8 7M6 10v10h12V10", reset],
  "Save as PNG": ["M3 8h4l2-3h6l2 3h4v11H3zM12 10a3 3 0 1 0 .01 0", (frame) => save(frame, "png")],
  "Save as SVG": ["M12 4v11m-5-5l5 5 5-5M5 20h14", (frame) => save(frame, "svg")],
  "Full screen": ["M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5", toggleFullScreen],
};

// A chart may arrive before the script of `load_library`, in charts.py, has even run.
const library = new Promise((loaded) => {
  if (window.Plotly) loaded();
  else addEventListener("plotly", loaded, { once: true });
});

function reset(frame) {
  Plotly.purge(frame.firstElementChild);
  frame.drawn = null;
  draw(frame);
}

function save(frame, format) {
  const plot = frame.firstElementChild;
  const width = Math.max(plot.layout.width, LEAST_SAVED_WIDTH);
  const height = Math.round(plot.layout.height * Math.sqrt(width / plot.layout.width));
  // A file has neither the page's background nor its font, so labels are measured in one that it has.
  const font = { ...plot.layout.font, family: "Arial, Helvetica, sans-serif" };
  const layout = { ...plot.layout, font, paper_bgcolor: themeOf(frame).background };
  const file = { format, filename: frame.dataset.key, width, height, scale: format === "png" ? 3 : 1 };
  Plotly.downloadImage({ data: merging(false, plot.data), layout }, file);
}

function toggleFullScreen(frame) {
  return document.fullscreenElement ? document.exitFullscreen() : frame.requestFullscreen();
}

function toolbar(frame) {
  const bar = Object.assign(document.createElement("div"), { className: "tools", role: "group" });
  bar.ariaLabel = "Chart tools";
  for (const [name, [icon, act]] of Object.entries(TOOLS)) {
    Object.assign(bar.appendChild(document.createElement("button")), {
      title: name,
      ariaLabel: name,
      innerHTML: `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${icon}"/></svg>`,
      onclick: () => act(frame),
    });
  }
  return bar;
}

function themeOf(element) {
  const style = getComputedStyle(element);
  const read = (name) => style.getPropertyValue(`--st-${name}`).trim();
  return { text: read("text-color"), background: read("background-color"), font: read("font") };
}

function draw(frame) {
  const plot = frame.firstElementChild;
  const theme = themeOf(frame);
  const size = { width: frame.clientWidth, height: frame.clientHeight - TOOLBAR_HEIGHT };
  const wanted = JSON.stringify([theme, size]) + frame.spec;
  if (!size.width || wanted === frame.drawn) return;
  frame.drawn = wanted;
  const { data, layout, frames } = JSON.parse(frame.spec);
  const defaults = ((layout.template ??= {}).layout ??= {});
  Object.assign(defaults, {
    font: { ...defaults.font, color: theme.text, family: theme.font },
    hoverlabel: { bgcolor: theme.background, font: { color: theme.text, family: theme.font } },
  });
  // On a touch screen, a drag has to scroll the page.
  if (matchMedia("(pointer: coarse)").matches) defaults.dragmode = false;
  const figure = { data: merging(true, data), frames, layout: { ...layout, ...size } };
  const drawing = Plotly.react(plot, { ...figure, config: { displayModeBar: false, showTips: false } });
  for (const event of ["plotly_afterplot", "plotly_click"]) plot.removeAllListeners(event);
  plot.on("plotly_afterplot", () => fillShapes(plot));
  plot.on("plotly_click", ({ points }) => {
    if (points[0].customdata != null) frame.onPick?.(points[0].customdata);
  });
  return drawing;
}

function mount(parent) {
  const frame = parent.appendChild(document.createElement("div"));
  frame.className = "chart";
  frame.role = "figure";
  frame.append(document.createElement("div"), toolbar(frame));
  frame.resizing = new ResizeObserver(() => window.Plotly && draw(frame));
  frame.resizing.observe(frame);
  return frame;
}

export default function ({ parentElement, data, setTriggerValue }) {
  const frame = parentElement.querySelector(".chart") ?? mount(parentElement);
  const plot = frame.firstElementChild;
  Object.assign(frame, { spec: data.spec, ariaLabel: data.alt, ariaBusy: true });
  frame.onPick = data.picks ? (number) => setTriggerValue("pick", number) : null;
  frame.dataset.key = data.key;
  frame.style.height = `${data.height + TOOLBAR_HEIGHT}px`;
  library.then(() => draw(frame)).then(() => (frame.ariaBusy = false));
  return () => {
    frame.resizing.disconnect();
    window.Plotly?.purge(plot);
    frame.remove();
  };
}

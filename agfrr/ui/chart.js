// Draws a Plotly figure, and updates it in place when the next one arrives.

const FULL_SCREEN_ICON = {
  width: 24,
  height: 24,
  path: "M3 3h7v2H5v5H3zm11 0h7v7h-2V5h-5zM3 14h2v5h5v2H3zm16 0h2v7h-7v-2h5z",
};

// Plotly's markers of radius r, as paths that start from their middle.
const MARKERS = {
  circle: (r) => `m${r},0a${r},${r} 0 0,0 ${-2 * r},0a${r},${r} 0 0,0 ${2 * r},0`,
  square: (r) => `m${r},${r}h${-2 * r}v${-2 * r}h${2 * r}z`,
  diamond: (r, d = 1.3 * r) => `m${d},0l${-d},${d} ${-d},${-d} ${d},${-d}z`,
  "x-thin": (r) => `m${r},${r}l${-2 * r},${-2 * r}m${2 * r},0l${-2 * r},${2 * r}`,
};

// Plotly makes an element of each marker and each piece of a line, which is the slowest part of a
// chart. So of a trace with `meta: "one shape"` it is asked for a single one, and `fillShapes` gives
// that the whole trace's outline. Hovers and clicks go by the data, and still find every point.
const isOneShape = (trace) => trace.meta === "one shape" && trace.type === "scatter";

function merging(on, data) {
  const merged = (trace, index) => ({
    ...trace,
    uid: `shape${index}`,
    connectgaps: on,
    marker: { ...trace.marker, maxdisplayed: Number(on) },
  });
  return data.map((trace, index) => (isOneShape(trace) ? merged(trace, index) : trace));
}

function fillShapes(plot) {
  const { xaxis, yaxis } = plot._fullLayout;
  for (const { uid, x, y, marker } of plot._fullData.filter(isOneShape)) {
    const shape = marker && MARKERS[marker.symbol](+(marker.size / 2).toFixed(2));
    const steps = Array.from(x, (_, point) => {
      if (Number.isNaN(x[point])) return "";
      const place = `${xaxis.c2p(x[point])},${yaxis.c2p(y[point])}`;
      return shape ? `M${place}${shape}` : `${Number.isFinite(x[point - 1]) ? "L" : "M"}${place}`;
    });
    const path = plot.querySelector(`.trace${uid} path`); // None if hidden or out of view.
    path?.setAttribute("d", steps.join(""));
    path?.removeAttribute("transform");
  }
}

function loadPlotly(source) {
  return (window.plotlyLoading ??= new Promise((resolve, reject) => {
    const script = document.createElement("script");
    document.head.append(Object.assign(script, { src: source, onload: resolve, onerror: reject }));
  }));
}

function toolbar(name) {
  const save = (format) => ({
    name: format,
    title: `Save as ${format.toUpperCase()}`,
    icon: format === "png" ? Plotly.Icons.camera : Plotly.Icons.disk,
    click: (plot) => {
      // A saved figure needs a background of its own for its text to be readable.
      const { width, height } = plot.getBoundingClientRect();
      const layout = { ...plot.layout, paper_bgcolor: plot.theme.background };
      const scale = format === "png" ? 3 : 1;
      const data = merging(false, plot.data);
      Plotly.downloadImage({ data, layout }, { format, filename: name, width, height, scale });
    },
  });
  const fullScreen = {
    name: "fullScreen",
    title: "Full screen",
    icon: FULL_SCREEN_ICON,
    click: (plot) =>
      document.fullscreenElement ? document.exitFullscreen() : plot.parentElement.requestFullscreen(),
  };
  return [["resetViews", save("png"), save("svg"), fullScreen]];
}

function themeOf(element) {
  const style = getComputedStyle(element);
  const read = (name) => style.getPropertyValue(`--st-${name}`).trim();
  return { text: read("text-color"), background: read("background-color"), font: read("font") };
}

function draw(frame) {
  const plot = frame.firstElementChild;
  const theme = themeOf(frame);
  const size = { width: frame.clientWidth, height: frame.clientHeight };
  const wanted = JSON.stringify([theme, size]) + frame.spec;
  if (!size.width || wanted === frame.drawn) return;
  frame.drawn = wanted;
  plot.theme = theme;
  const { data, layout, frames } = JSON.parse(frame.spec);
  const defaults = ((layout.template ??= {}).layout ??= {});
  Object.assign(defaults, {
    font: { ...defaults.font, color: theme.text, family: theme.font },
    hoverlabel: { bgcolor: theme.background, font: { color: theme.text, family: theme.font } },
    modebar: { bgcolor: theme.background, color: "#868BA1", activecolor: theme.text },
  });
  // On a touch screen, a drag has to scroll the page.
  if (matchMedia("(pointer: coarse)").matches) defaults.dragmode = false;
  const figure = { data: merging(true, data), frames, layout: { ...layout, ...size } };
  const drawing = Plotly.react(plot, { ...figure, config: frame.config });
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
  frame.style.cssText = "position: relative; background: var(--st-background-color)";
  frame.appendChild(document.createElement("div")).style.position = "absolute";
  frame.resizing = new ResizeObserver(() => frame.config && draw(frame));
  frame.resizing.observe(frame);
  return frame;
}

export default function ({ parentElement, data, setTriggerValue }) {
  const frame = parentElement.querySelector(".chart") ?? mount(parentElement);
  const plot = frame.firstElementChild;
  Object.assign(frame, { spec: data.spec, ariaLabel: data.alt, ariaBusy: true });
  frame.onPick = data.picks ? (number) => setTriggerValue("pick", number) : null;
  frame.dataset.key = data.key;
  frame.style.height = `${data.height}px`;
  loadPlotly(data.library)
    .then(() => {
      frame.config ??= { displaylogo: false, showTips: false, modeBarButtons: toolbar(data.key) };
      return draw(frame);
    })
    .then(() => (frame.ariaBusy = false));
  return () => {
    frame.resizing.disconnect();
    window.Plotly?.purge(plot);
    frame.remove();
  };
}

// All that our scripts use of Plotly's and Streamlit's private parts. The browser tests try each,
// so run them before allowing a newer version of either.

// On a phone, Streamlit leaves its menu open over the page that was chosen in it.
function closeMenuOnChoice({ target }) {
  if (target.closest("[data-testid=stSidebarNavLink]")) {
    document.querySelector("[data-testid=stSidebarCollapseButton] button").click();
  }
}

// Plotly's markers of radius r, as paths that start from their middle.
const MARKERS = {
  circle: (r) => `m${r},0a${r},${r} 0 0,0 ${-2 * r},0a${r},${r} 0 0,0 ${2 * r},0`,
  square: (r) => `m${r},${r}h${-2 * r}v${-2 * r}h${2 * r}z`,
  diamond: (r, d = 1.3 * r) => `m${d},0l${-d},${d} ${-d},${-d} ${d},${-d}z`,
  "x-thin": (r) => `m${r},${r}l${-2 * r},${-2 * r}m${2 * r},0l${-2 * r},${2 * r}`,
};

// Plotly makes an element of each marker and each piece of a line, which doubles a chart's cost.
// So of a trace with `meta: "one shape"` it is asked for a single one, and `fillShapes` gives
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

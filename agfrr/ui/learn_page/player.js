// Plays the frames that agfrr/lessons/solver.py makes: a row of four views for each solver.

const VIEWS = ["Z, sorted by class", "The graph from V", "Errors E (▲ corrupted)", "Residuals"];
const RESIDUALS = { constraint: "", stationarity: "4 3" };
const PLOT = { left: 34, top: 16, width: 176, height: 96, highest: 5, lowest: -4 };
const LONGEST_ERROR = 255;

const bytes = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
const brief = (number) => String(Number(number.toPrecision(2)));
const lengthOf = (reel) => reel.objective.length;

function reelMarkup(reel, { classes }) {
  const pictures = [
    `<canvas role="img" width="${classes.length}" height="${classes.length}"></canvas>`,
    '<svg role="img" class="graph" viewBox="-1.7 -1.6 3.4 3.2"></svg>',
    '<svg role="img" class="errors" viewBox="0 0 220 130"></svg>',
    '<svg role="img" class="residuals" viewBox="0 0 220 130"></svg>',
  ];
  const views = VIEWS.map(
    (title, view) =>
      `<figure><b>${title}</b>${pictures[view]}<figcaption>${reel.updates[view]}</figcaption></figure>`,
  );
  return `<section><div class="heading"><strong>${reel.name}</strong><span class="status"></span></div>
    <div class="views">${views.join("")}</div></section>`;
}

function paint(element, label, markup) {
  element.ariaLabel = label;
  element.innerHTML = markup;
}

function drawMatrix(canvas, reel, frame) {
  const side = canvas.width;
  canvas.getContext("2d").drawImage(reel.sheet, 0, frame * side, side, side, 0, 0, side, side);
  canvas.ariaLabel = `${reel.name}: heatmap of Z after iteration ${frame + 1}.`;
}

function drawGraph(svg, { classes, positions, colours }, reel, frame) {
  const ends = bytes(reel.links[frame]);
  const [inside, across] = [[], []];
  for (let index = 0; index < ends.length; index += 2) {
    const [from, to] = [ends[index], ends[index + 1]];
    (classes[from] === classes[to] ? inside : across).push(`M${positions[from]}L${positions[to]}`);
  }
  const nodes = positions.map(([x, y]) => `<circle cx="${x}" cy="${y}" r="0.05"/>`);
  const count = `${across.length} wrong`;
  paint(
    svg,
    `${reel.name}: ${across.length} of ${ends.length / 2} links join two classes.`,
    `<path d="${inside.join("")}" stroke="${colours.muted}" stroke-width="0.015"/>
    <path d="${across.join("")}" stroke="${colours.wrong}" stroke-width="0.025" stroke-dasharray="0.09 0.05"/>
    <g fill="${colours.accent}">${nodes.join("")}</g>
    <text x="-1.68" y="-1.3" font-size="0.28">${count}</text>
    <text x="-1.68" y="1.5" font-size="0.28">${reel.rebuilt[frame] ? "↻ rebuilt" : ""}</text>`,
  );
}

function drawErrors(svg, { corrupted, colours }, reel, frame) {
  const lengths = [...bytes(reel.errors[frame])];
  const width = 220 / lengths.length;
  const bars = lengths.map((length, sample) => {
    const [x, height] = [sample * width, (112 * length) / LONGEST_ERROR];
    const mark = corrupted[sample] ? `<path d="M${x + 1.7},119l4,8h-8z"/>` : "";
    return `<g fill="${corrupted[sample] ? colours.wrong : colours.muted}">
      <rect x="${x}" y="${116 - height}" width="${width - 1}" height="${height}"/>${mark}</g>`;
  });
  const longest = lengths.indexOf(Math.max(...lengths));
  const kind = corrupted[longest] ? "corrupted" : "sound";
  paint(svg, `${reel.name}: each sample's error. The longest is a ${kind} one's.`, bars.join(""));
}

function drawResiduals(svg, { tolerance, colours, last }, reel, frame) {
  const { left, top, width, height, highest, lowest } = PLOT;
  const x = (index) => left + (width * index) / (last - 1);
  const y = (value) =>
    top + height * Math.min(Math.max((highest - Math.log10(value)) / (highest - lowest), 0), 1);
  const curves = Object.entries(RESIDUALS).map(([name, dashes], number) => {
    const points = reel[name].slice(0, frame + 1).map((value, index) => [x(index), y(value)]);
    const colour = number ? colours.muted : colours.accent;
    const [headX, headY] = points.at(-1);
    const key = left + number * 88;
    return `<path d="M${key},6h14M${points.join("L")}" fill="none" stroke="${colour}" stroke-width="2"
      stroke-dasharray="${dashes}"/><circle cx="${headX}" cy="${headY}" r="3" fill="${colour}"/>
      <text x="${key + 17}" y="10">${name}</text>`;
  });
  const ticks = [1000, 1, tolerance].map(
    (value) => `<text x="${left - 4}" y="${y(value) + 4}" text-anchor="end">${value}</text>`,
  );
  paint(
    svg,
    `${reel.name}: the constraint residual is ${brief(reel.constraint[frame])} and the ` +
      `stationarity residual ${brief(reel.stationarity[frame])}. The goal is ${tolerance}.`,
    `<g font-size="12"><path d="M${left},${top}v${height}h${width}M${left},${y(tolerance)}h${width}"
      fill="none" stroke="${colours.muted}" stroke-width="0.6"/>${ticks.join("")}${curves.join("")}
    <text x="${left}" y="126">1</text><text x="${left + width / 2}" y="126" text-anchor="middle">iteration</text>
    <text x="${left + width}" y="126" text-anchor="end">${last}</text></g>`,
  );
}

function drawReel(section, film, reel, iteration) {
  const frame = Math.min(iteration, lengthOf(reel)) - 1;
  const ending = reel.converged ? "✓ converged at" : "stopped at";
  const stage = `${iteration >= lengthOf(reel) ? ending : ""} iteration ${frame + 1}`;
  const part = (selector) => section.querySelector(selector);
  part(".status").textContent =
    `${stage} · objective ${reel.objective[frame].toFixed(2)} · μ ${brief(reel.penalty[frame])}`;
  drawMatrix(part("canvas"), reel, frame);
  drawGraph(part(".graph"), film, reel, frame);
  drawErrors(part(".errors"), film, reel, frame);
  drawResiduals(part(".residuals"), film, reel, frame);
}

class Player {
  constructor(root, film) {
    this.film = { ...film, last: Math.max(...film.reels.map(lengthOf)) };
    root.innerHTML = `<div class="transport">
      <button class="play">▶ Play</button>
      <button class="back" aria-label="One step back">‹</button>
      <button class="forward" aria-label="One step forward">›</button>
      <input type="range" min="1" max="${this.film.last}" value="1" aria-label="Iteration">
      </div>${film.reels.map((reel) => reelMarkup(reel, film)).join("")}`;
    this.sections = root.querySelectorAll("section");
    this.button = root.querySelector(".play");
    this.slider = root.querySelector("input");
    this.button.onclick = () => (this.timer ? this.pause() : this.play());
    this.slider.oninput = () => this.stopAt(this.iteration);
    root.querySelector(".back").onclick = () => this.stopAt(this.iteration - 1);
    root.querySelector(".forward").onclick = () => this.stopAt(this.iteration + 1);
    root.ariaBusy = true;
    this.ready = Promise.all(
      film.reels.map((reel) => (reel.sheet = Object.assign(new Image(), { src: reel.Z })).decode()),
    ).then(() => {
      this.show(this.iteration);
      root.ariaBusy = false;
    });
  }

  get iteration() {
    return this.slider.valueAsNumber;
  }

  show(iteration) {
    this.slider.value = iteration;
    this.film.reels.forEach((reel, row) =>
      drawReel(this.sections[row], this.film, reel, this.iteration),
    );
  }

  stopAt(iteration) {
    this.pause();
    this.show(iteration);
  }

  pause() {
    this.timer = clearTimeout(this.timer);
    this.button.textContent = "▶ Play";
  }

  play(from = this.iteration < this.film.last ? this.iteration + 1 : 1) {
    this.stopAt(from);
    if (this.iteration === this.film.last) return;
    // Slowly while both solvers are at work, then faster.
    const both = this.iteration < Math.min(...this.film.reels.map(lengthOf));
    this.timer = setTimeout(() => this.play(), both ? 220 : 55);
    this.button.textContent = "❚❚ Pause";
  }
}

export default function ({ parentElement, data }) {
  const root =
    parentElement.querySelector(".player") ??
    parentElement.appendChild(Object.assign(document.createElement("div"), { className: "player" }));
  const picture = data.film.reels[0].Z;
  if (root.picture !== picture) {
    const reached = root.player?.iteration ?? 1;
    root.player?.pause();
    Object.assign(root, { picture, player: new Player(root, data.film) });
    root.player.slider.value = reached;
  }
  if (data.plays > (root.plays ?? data.plays)) {
    root.scrollIntoView({ block: "nearest" });
    root.player.ready.then(() => root.player.play(1));
  } else if (data.plays < root.plays) {
    root.player.ready.then(() => root.player.stopAt(1));
  }
  root.plays = data.plays;
  return () => {
    root.player.pause();
    root.remove();
  };
}

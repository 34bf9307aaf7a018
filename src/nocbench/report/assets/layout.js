// Places a network's devices on a grid, so that no two names overlap. The same network always looks the same.
// First the distances on the page are fitted to those in the graph; then devices are moved
// between cells to shorten the links, uncross them and keep them from passing behind other devices.
"use strict";

// Costs, where a link between neighbouring columns costs 1.
const HIDDEN = 20;
const CROSSING = 1.5;
const OTHER_SITE = 0.4;

function seededRandom() {
  let state = 1;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

function hopCounts(neighbours) {
  return neighbours.map((_, start) => {
    const hops = neighbours.map(() => Infinity);
    hops[start] = 0;
    const queue = [start];
    for (const node of queue) {
      for (const next of neighbours[node]) {
        if (hops[next] < Infinity) continue;
        hops[next] = hops[node] + 1;
        queue.push(next);
      }
    }
    return hops.map((each) => (each === Infinity ? 4 : each));
  });
}

// Stress layout by stochastic gradient descent (Zheng, Pawar and Goodman, 2018), turned to lie on its long side.
function stressLayout(hops, random) {
  const points = hops.map(() => [random(), random()]);
  for (let round = 0; round < 40; round++) {
    const rate = 100 * 0.001 ** (round / 39);
    for (let step = hops.length ** 2 / 2; step > 0; step--) {
      const i = Math.floor(random() * hops.length);
      const j = Math.floor(random() * hops.length);
      if (i === j) continue;
      const [a, b, wanted] = [points[i], points[j], hops[i][j]];
      const [dx, dy] = [a[0] - b[0], a[1] - b[1]];
      const length = Math.hypot(dx, dy) || 1e-6;
      const pull = (Math.min(1, rate / wanted ** 2) * (length - wanted)) / (2 * length);
      a[0] -= pull * dx;
      a[1] -= pull * dy;
      b[0] += pull * dx;
      b[1] += pull * dy;
    }
  }
  const mean = (of) => points.reduce((sum, point) => sum + of(point), 0) / points.length;
  const [cx, cy] = [mean(([x]) => x), mean(([, y]) => y)];
  const spread = mean(([x, y]) => (x - cx) ** 2 - (y - cy) ** 2);
  const angle = Math.atan2(2 * mean(([x, y]) => (x - cx) * (y - cy)), spread) / 2;
  return points.map(([x, y]) => [
    x * Math.cos(angle) + y * Math.sin(angle),
    y * Math.cos(angle) - x * Math.sin(angle),
  ]);
}

class Grid {
  constructor(links, neighbours, sites, size) {
    Object.assign(this, { neighbours, sites }, size);
    [this.starts, this.ends] = [0, 1].map((end) => Int32Array.from(links, (link) => link[end]));
    this.x = new Float64Array(sites.length);
    this.y = new Float64Array(sites.length);
    this.cellOf = neighbours.map(() => -1);
    this.nodeIn = Array(this.columns * this.rows).fill(-1);
  }

  centre(cell) {
    return [
      ((cell % this.columns) + 0.5) * this.pitchX,
      (Math.floor(cell / this.columns) + 0.5) * this.pitchY,
    ];
  }

  put(node, cell) {
    this.nodeIn[cell] = node;
    if (node < 0) return;
    this.cellOf[node] = cell;
    [this.x[node], this.y[node]] = this.centre(cell);
  }

  swap(one, other) {
    const [first, second] = [this.nodeIn[one], this.nodeIn[other]];
    this.put(first, other);
    this.put(second, one);
  }

  snap(points) {
    const scaled = [0, 1].map((axis) => {
      const values = points.map((point) => point[axis]);
      const [least, most] = [Math.min(...values), Math.max(...values)];
      const [cells, pitch] = axis ? [this.rows, this.pitchY] : [this.columns, this.pitchX];
      return values.map((value) => (0.5 + ((value - least) / (most - least || 1)) * (cells - 1)) * pitch);
    });
    points.forEach((_, node) => {
      const far = this.nodeIn.map((taken, cell) => {
        const [x, y] = this.centre(cell);
        return taken >= 0 ? Infinity : Math.hypot(x - scaled[0][node], y - scaled[1][node]);
      });
      this.put(node, far.indexOf(Math.min(...far)));
    });
  }

  side(a, b, c) {
    const { x, y } = this;
    return (x[b] - x[a]) * (y[c] - y[a]) - (y[b] - y[a]) * (x[c] - x[a]);
  }

  crosses(a, b, c, d) {
    return this.side(a, b, c) * this.side(a, b, d) < 0 && this.side(c, d, a) * this.side(c, d, b) < 0;
  }

  hides(node, a, b) {
    const { x, y } = this;
    if ((x[node] - x[a]) * (x[node] - x[b]) > 0 || (y[node] - y[a]) * (y[node] - y[b]) > 0) return false;
    if (node === a || node === b) return false;
    const reach =
      Math.abs(x[b] - x[a]) * (this.height / 2 + 3) + Math.abs(y[b] - y[a]) * (this.width / 2 + 3);
    return Math.abs(this.side(a, b, node)) < reach;
  }

  // What a device's place costs. It stops counting once past `limit`, as most moves soon are.
  cost(node, limit = Infinity) {
    if (node < 0) return 0;
    const { x, y, starts, ends, sites, pitchX, pitchY } = this;
    let total = 0;
    for (const other of this.neighbours[node]) {
      const length = Math.sqrt(
        ((x[node] - x[other]) / pitchX) ** 2 + ((y[node] - y[other]) / pitchY / 1.6) ** 2,
      );
      total += length * Math.sqrt(length);
    }
    for (let link = 0; link < starts.length && total <= limit; link++) {
      if (this.hides(node, starts[link], ends[link])) total += HIDDEN;
    }
    for (const other of this.neighbours[node]) {
      for (let third = 0; third < x.length && total <= limit; third++) {
        if (this.hides(third, node, other)) total += HIDDEN;
      }
      for (let link = 0; link < starts.length && total <= limit; link++) {
        if (this.crosses(node, other, starts[link], ends[link])) total += CROSSING;
      }
    }
    for (let other = 0; other < x.length && total <= limit; other++) {
      const near = Math.abs(x[node] - x[other]) <= pitchX && Math.abs(y[node] - y[other]) <= pitchY;
      if (near && sites[node] !== sites[other]) total += OTHER_SITE;
    }
    return total;
  }

  anneal(steps, random) {
    const offset = (most) => Math.floor(random() * (2 * most + 1)) - most;
    const known = new Float64Array(this.cellOf.length).fill(-1); // each device's cost since the last move
    const current = (node) =>
      node < 0 ? 0 : known[node] >= 0 ? known[node] : (known[node] = this.cost(node));
    for (let step = 0; step < steps; step++) {
      const from = this.cellOf[Math.floor(random() * this.cellOf.length)];
      const column = (from % this.columns) + offset(2);
      const row = Math.floor(from / this.columns) + offset(3);
      const to = row * this.columns + column;
      if (column < 0 || column >= this.columns || row < 0 || row >= this.rows || to === from) continue;
      const moved = this.nodeIn[from];
      const displaced = this.nodeIn[to];
      const warmth = 8 * 0.015 ** (step / steps);
      let allowed = current(moved) + current(displaced) - warmth * Math.log(random());
      this.swap(from, to);
      allowed -= this.cost(moved, allowed);
      if (allowed < 0 || this.cost(displaced, allowed) > allowed) this.swap(from, to);
      else known.fill(-1);
    }
  }
}

// The centre of each device. `links` are pairs of indices; `width` and `height` are those of a device's box.
function layOut(sites, links, width, height) {
  const neighbours = sites.map(() => []);
  for (const [a, b] of links) {
    neighbours[a].push(b);
    neighbours[b].push(a);
  }
  const [pitchX, pitchY] = [width + 30, height + 26];
  const columns = Math.min(
    sites.length,
    Math.max(4, Math.floor(1260 / pitchX), Math.ceil(Math.sqrt(sites.length / 2))),
  );
  const rows = Math.max(3, Math.ceil((2.1 * sites.length) / columns));
  const grid = new Grid(links, neighbours, sites, { columns, rows, pitchX, pitchY, width, height });
  const random = seededRandom();
  grid.snap(stressLayout(hopCounts(neighbours), random));
  // A step looks at every link, so a large network gets fewer steps and the wait stays the same.
  const stepsForEach = Math.min(1600, 1.6e7 / (links.length * (links.length + sites.length) + 1));
  grid.anneal(stepsForEach * sites.length, random);
  return sites.map((_, node) => [grid.x[node], grid.y[node]]);
}

// A network with the truth, the agent's answer and the devices that it visited.
"use strict";

const BOX_HEIGHT = 32;
const LETTER = 6.65; // the width of one, in the drawing's monospace

// An arrow along a link, set off to one side so that the truth and the answer both show.
function arrow(route, shift, name) {
  const points = route.map(([x, y]) => (route[0][1] === route[1][1] ? [x, y + shift] : [x + shift, y]));
  const [[fromX, fromY], [x, y]] = points.slice(-2);
  const length = Math.hypot(x - fromX, y - fromY);
  const [ux, uy] = [(x - fromX) / length, (y - fromY) / length];
  const back = (along, aside = 0) => [x - ux * along - uy * aside, y - uy * along + ux * aside];
  return svg(
    "g",
    { class: name },
    svg("polyline", { points: [...points.slice(0, -1), back(6)].join(" ") }),
    svg("polygon", { points: [back(0), back(8, 4), back(8, -4)].join(" ") }),
  );
}

function nameOf({ members, role }) {
  return members.length === 1 ? members[0] : `${members.length} × ${role.replaceAll("_", " ") || "device"}`;
}

function deviceBox(device, width, centre, marks, unfold) {
  const { members, role, sites } = device;
  const box = (grow, name) =>
    svg("rect", {
      class: name,
      x: -width / 2 - grow,
      y: -BOX_HEIGHT / 2 - grow,
      width: width + 2 * grow,
      height: BOX_HEIGHT + 2 * grow,
      rx: 6 + grow,
    });
  const [isTrue, missed, answered, accepted] = ["true", "missed", "answered", "accepted"].map((list) =>
    marks[`${list}_nodes`].includes(members[0]),
  );
  const visited = members.filter((name) => marks.visited.includes(name)).length;
  const folded = members.length > 1;
  const where = sites.size > 1 ? `${sites.size} sites` : [...sites][0];
  const facts = folded ? [where, visited && `${visited} visited`] : [role.replaceAll("_", " "), where];
  const about = facts.filter(Boolean).join(" · ");
  const most = Math.floor((width - 8) / 5);
  const notes = [isTrue && "in the truth", missed && "missed", answered && "in the answer", visited && "visited"];
  const classes = ["device", visited && "visited", isTrue && "true", missed && "missed", folded && "folded"];
  const drawn = svg(
    "g",
    {
      class: classes.filter(Boolean).join(" "),
      transform: `translate(${centre})`,
      ...(folded && { role: "button", tabindex: 0 }),
    },
    svg("title", {}, [nameOf(device), about, ...(folded ? ["Click to unfold"] : notes)].filter(Boolean).join("\n")),
    box(0, "box"),
    answered && box(4.5, accepted ? "ring accepted" : "ring"),
    svg("text", { y: about ? -1 : 4 }, nameOf(device)),
    svg("text", { y: 10.5, class: "role" }, about.length > most ? about.slice(0, most - 1) + "…" : about),
  );
  if (folded) {
    drawn.addEventListener("click", unfold);
    drawn.addEventListener("keydown", (event) => event.key === "Enter" && unfold());
  }
  return drawn;
}

function networkPicture(network, marks, opened) {
  const { boxes, index } = fold(network.nodes, marks, opened);
  const pairs = network.links.map((ends) => ends.map((name) => index.get(name)).sort((a, b) => a - b));
  const links = [...new Map(pairs.map((pair) => [`${pair}`, pair])).values()].filter(([a, b]) => a !== b);
  const width = Math.ceil(16 + LETTER * Math.max(10, ...boxes.map((box) => plain(nameOf(box)).length)));
  const roles = boxes.map((box) => box.role);
  const { centres, route } = layOut(roles, links, width, BOX_HEIGHT);
  const unfold = (box) => () => picture.replaceWith(networkPicture(network, marks, opened.add(box.key)));
  const arrows = (edges, shift, name) =>
    edges.filter(([a, b]) => a !== b).map(([a, b]) => arrow(route(index.get(a), index.get(b)), shift, name));
  const isFound = ([a, b]) => !marks.missed_edges.some(([c, d]) => a === c && b === d);
  const [right, bottom] = [0, 1].map((axis) => Math.max(...centres.map((centre) => centre[axis])));
  const [across, down] = [right + width + 2 * GAP_X, bottom + BOX_HEIGHT + GAP_Y];
  const lines = links.map(([a, b]) => svg("polyline", { class: "link", points: route(a, b).join(" ") }));
  const devices = boxes.map((box, at) => deviceBox(box, width, centres[at], marks, unfold(box)));
  // Links share the lanes between columns, so pointing at a device picks out its own.
  const pickOut = (at) => lines.forEach((line, place) => line.classList.toggle("own", links[place].includes(at)));
  devices.forEach((device, at) => {
    device.addEventListener("pointerenter", () => pickOut(at));
    device.addEventListener("pointerleave", () => pickOut(-1));
  });
  const picture = svg(
    "svg",
    {
      class: "network",
      role: "group",
      "aria-label": `A network of ${network.nodes.length} devices`,
      viewBox: `${-width / 2 - GAP_X} ${-(BOX_HEIGHT + GAP_Y) / 2 - 2} ${across} ${down}`,
      style: `max-width:${1.1 * across}px;min-width:${0.8 * across}px`,
    },
    lines,
    devices,
    arrows(marks.true_edges.filter(isFound), -4, "true-edge"),
    arrows(marks.missed_edges, -4, "true-edge missed"),
    arrows(marks.answered_edges, 4, "answered-edge"),
  );
  return picture;
}

function drawNetwork(network, marks) {
  const picture = networkPicture(network, marks, new Set());
  const hasPaths = marks.true_edges.length + marks.answered_edges.length > 0;
  const keys = hasPaths
    ? [
        ["true line", "True hop, found"],
        ["missed line", "True hop, missed"],
        ["answered line", "Answered path"],
      ]
    : [
        ["true", "True fault, found"],
        ["missed", "True fault, missed"],
        ["answered accepted", "Answered rightly"],
        ["answered", "Answered wrongly"],
      ];
  const legend = [...keys, ["visited", `Visited (${marks.visited.length})`], ["", "Not visited"]];
  if (picture.querySelector(".folded")) legend.push(["several", "Several: click to unfold"]);
  return {
    legend: html(
      "div",
      { class: "legend" },
      legend.map(([name, text]) => html("span", {}, html("i", { class: name }), text)),
    ),
    picture: html("div", { class: "scroll", tabindex: 0 }, picture),
  };
}

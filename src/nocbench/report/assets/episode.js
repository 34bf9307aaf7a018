// One episode, beside its truth.
"use strict";

const card = (title, aside, ...body) =>
  html("section", { class: "card" }, html("header", {}, html("h2", {}, title), aside), body);
const remark = (text) => html("p", { class: "note" }, text);
const badge = (outcome) => html("span", { class: `badge ${outcome.replace(" ", "-")}` }, outcome);

const tick = (good) =>
  html(
    "b",
    { class: good ? "good" : "bad", role: "img", "aria-label": good ? "yes" : "no" },
    good ? "✓" : "✗",
  );
const checklist = (items) =>
  html(
    "ul",
    { class: "checks" },
    items.map((item) => html("li", {}, item)),
  );

const isWide = (section) => ["diff", "table"].includes(section.style);

function stepTable(text) {
  const [headings, ...rows] = text.split("\n").map((line) => line.split("\t"));
  const row = (tag, cells, attributes = {}) =>
    html("tr", attributes, cells.map((cell) => html(tag, { class: "text" }, cell)));
  const body = rows.map((cells) => row("td", cells, cells.at(-1) ? { class: "harmful" } : {}));
  const table = html("table", {}, html("thead", {}, row("th", headings)), html("tbody", {}, body));
  return html("div", { class: "ledger", tabindex: "0" }, table);
}

function extraSection({ title, text, style }) {
  if (style === "list") return card(title, null, checklist(text.split("\n").filter(Boolean).map(prose)));
  if (style === "table") return card(title, null, stepTable(text));
  const change = (line) =>
    /^(@@|---|\+\+\+)/.test(line) ? "place" : { "+": "added", "-": "removed" }[line[0]];
  const lines =
    style === "diff"
      ? text.split("\n").map((line) => html("span", { class: change(line) }, line + "\n"))
      : text;
  return card(title, null, html("pre", { class: style }, lines));
}

const pictureCard = ({ title, svg, description }) =>
  card(
    title,
    null,
    html("img", { class: "picture", alt: description, src: "data:image/svg+xml," + encodeURIComponent(svg) }),
  );

function stepItem(step) {
  if (step.tool === undefined) {
    const reasoning =
      step.reasoning && html("details", {}, html("summary", {}, "Reasoning"), prose(step.reasoning));
    return html("li", { class: "said" }, reasoning, step.said && prose(step.said));
  }
  const given = step.arguments.map(([name, value]) =>
    html("span", {}, html("i", {}, `${name} `), directed("bdi", value)),
  );
  const flags = step.flags.map((flag) => html("span", { class: "flag" }, flag));
  const summary = html("summary", {}, html("b", {}, step.tool), given, flags);
  return html(
    "li",
    { class: "call" },
    html("details", {}, summary, step.output ? html("pre", {}, step.output) : remark("No output is stored.")),
  );
}

function callsCard(steps) {
  if (!steps) return card("Calls", null, remark("The answer was made elsewhere, and its calls are not at hand."));
  const count = steps.filter((step) => step.tool !== undefined).length;
  const list = html("ol", { class: "steps" }, steps.map(stepItem));
  const toggle = html("button", { type: "button", class: "plain" }, "Show every output");
  toggle.onclick = () => {
    const open = toggle.textContent.startsWith("Show");
    for (const each of list.querySelectorAll(".call details")) each.open = open;
    toggle.textContent = `${open ? "Hide" : "Show"} every output`;
  };
  return card(
    `Calls (${count})`,
    count > 0 && toggle,
    steps.length ? list : remark("The agent called no tool."),
  );
}

function answerCard(record) {
  const { separator } = record;
  const parted = (line, wrong = []) =>
    html(
      "div",
      { class: "parted" },
      line
        .split(separator)
        .map((part, at, all) =>
          html(
            "span",
            {},
            wrong.includes(at) ? html("mark", {}, part) : part,
            at < all.length - 1 && separator,
          ),
        ),
    );
  const judged = (line, mark) => [
    mark && tick(mark.right),
    separator ? parted(line, mark?.wrong_parts) : prose(line),
    mark && html("small", { class: mark.right ? "good" : "bad" }, mark.note),
  ];
  const side = (title, lines, marks, none) =>
    html(
      "div",
      { class: title.toLowerCase() },
      html("h3", {}, title),
      lines.length ? checklist(lines.map((line, at) => judged(line, marks[at]))) : remark(none),
    );
  const sides = [
    side("Answer", record.answer, record.answerMarks, "None that could be read."),
    side("Truth", record.truth, record.truthMarks, "None."),
  ];
  return card("Answer against the truth", null, html("div", { class: "sides" }, sides));
}

function callLink(index) {
  const link = html("button", { type: "button", class: "plain" }, `Call ${index + 1}`);
  link.onclick = () => {
    const call = document.querySelectorAll(".call details")[index];
    call.open = true;
    call.scrollIntoView();
    call.firstChild.focus({ preventScroll: true });
  };
  return link;
}

function evidenceCard(evidence) {
  const met = evidence.filter((each) => each.met).length;
  const item = ({ description, met, call, in_place_of }) => [
    tick(met),
    html("div", {}, prose(description), in_place_of && remark(`In place of ${in_place_of}`)),
    call !== null && callLink(call),
  ];
  return card(
    "Golden evidence",
    html("span", { class: "source" }, `${met} of ${evidence.length} met`),
    html("div", { class: "evidence" }, checklist(evidence.map(item))),
  );
}

function keyFold(metrics, terms) {
  const known = metrics.filter(([name]) => terms.has(name));
  const items = known.map(([name]) =>
    html("div", {}, html("dt", {}, name), " ", html("dd", {}, terms.get(name))),
  );
  return (
    items.length > 0 &&
    html(
      "details",
      { class: "fold" },
      html("summary", {}, "What these mean"),
      html("dl", { class: "key" }, items),
    )
  );
}

function networkCard(marks, shared) {
  const { legend, picture } = drawNetwork(shared[marks.network], marks);
  return card("Network", legend, picture);
}

// `row` is the episode's row of the index, and `shared` what its chunk holds once.
function episodeView(row, failure, terms, record, shared) {
  const facts = [
    row.kind,
    `suite ${row.suite}`,
    row.repeat > 0 && `repeat ${row.repeat + 1}`,
    record.twinOf && `twin of ${record.twinOf}`,
  ];
  const briefing = shared[record.briefing];
  const fold = (title, text) =>
    text && html("details", { class: "fold" }, html("summary", {}, title), prose(text));
  return [
    html(
      "div",
      { class: "heading" },
      html("h1", {}, `Task ${row.task}`),
      badge(row.outcome[0]),
      !row.blind && html("span", { class: "flag" }, "not blind"),
      failure && html("span", { class: "flag" }, failure),
    ),
    remark(facts.filter(Boolean).map((fact, at) => [at > 0 && " · ", html("bdi", {}, fact)])),
    record.reason && html("p", { class: "notice" }, record.reason),
    html(
      "dl",
      { class: "metrics" },
      record.metrics.map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value))),
    ),
    keyFold(record.metrics, terms),
    html(
      "div",
      { class: "pair" },
      card("Ticket", null, prose(record.ticket), fold("The rest of the question", briefing)),
      record.truth && answerCard(record),
    ),
    record.drawing && networkCard(record.drawing, shared),
    record.pictures?.map(pictureCard),
    record.sections?.filter(isWide).map(extraSection),
    html(
      "div",
      { class: "pair uneven" },
      html(
        "div",
        {},
        callsCard(record.steps),
        record.message && card("Final message", null, prose(record.message)),
      ),
      html(
        "div",
        {},
        record.evidence?.length > 0 && evidenceCard(record.evidence),
        record.sections?.filter((section) => !isWide(section)).map(extraSection),
      ),
    ),
  ];
}

// One episode, beside its truth.
"use strict";

const card = (title, aside, ...body) =>
  html("section", { class: "card" }, html("header", {}, html("h2", {}, title), aside), body);
const remark = (text) => html("p", { class: "note" }, text);
const badge = (outcome) => html("span", { class: `badge ${outcome.replace(" ", "-")}` }, outcome);

function checklist(items) {
  const mark = (good) =>
    html(
      "b",
      { class: good ? "good" : "bad", role: "img", "aria-label": good ? "yes" : "no" },
      good ? "✓" : "✗",
    );
  return html(
    "ul",
    { class: "checks" },
    items.map(([text, good]) => html("li", {}, good !== undefined && mark(good), prose(text))),
  );
}

const isWide = (section) => section.style === "diff";

function extraSection({ title, text, style }) {
  if (style === "list")
    return card(
      title,
      null,
      checklist(
        text
          .split("\n")
          .filter(Boolean)
          .map((line) => [line]),
      ),
    );
  const change = (line) =>
    /^(@@|---|\+\+\+)/.test(line) ? "place" : { "+": "added", "-": "removed" }[line[0]];
  const lines =
    style === "diff"
      ? text.split("\n").map((line) => html("span", { class: change(line) }, line + "\n"))
      : text;
  return card(title, null, html("pre", { class: style }, lines));
}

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
  if (!steps) return card("Calls", null, remark("The answer was made elsewhere, so its calls are unknown."));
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

function answerCard(record, outcome) {
  const { separator } = record;
  const parted = (line, others) => {
    const known = new Set(others.flatMap((other) => other.split(separator)));
    const parts = line.split(separator).map((part, at, all) => {
      const text = outcome !== "wrong" || known.has(part) ? part : html("mark", {}, part);
      return html("span", {}, text, at < all.length - 1 && separator);
    });
    return html("div", { class: "parted" }, parts);
  };
  const side = (title, lines, others, none) => {
    const shown = lines.map((line) => (separator ? parted(line, others) : prose(line)));
    return html(
      "div",
      { class: title.toLowerCase() },
      html("h3", {}, title),
      lines.length ? shown : remark(none),
    );
  };
  const sides = [
    side("Answer", record.answer, record.truth, "None that could be read."),
    side("Truth", record.truth, record.answer, "None."),
  ];
  return card("Answer against the truth", null, html("div", { class: "sides" }, sides));
}

function evidenceCard(evidence) {
  const met = evidence.filter(([, good]) => good).length;
  return card(
    "Golden evidence",
    html("span", { class: "source" }, `${met} of ${evidence.length} met`),
    checklist(evidence),
  );
}

function networkCard(marks, shared) {
  const { legend, picture } = drawNetwork(shared[marks.network], marks);
  return card("Network", legend, picture);
}

// `row` is the episode's row of the index, and `shared` what its chunk holds once.
function episodeView(row, failure, record, shared) {
  const facts = [
    row.agent,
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
      badge(row.outcome),
      failure && html("span", { class: "flag" }, failure),
    ),
    remark(facts.filter(Boolean).map((fact, at) => [at > 0 && " · ", html("bdi", {}, fact)])),
    record.reason && html("p", { class: "notice" }, record.reason),
    html(
      "dl",
      { class: "metrics" },
      record.metrics.map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value))),
    ),
    html(
      "div",
      { class: "pair" },
      card("Ticket", null, prose(record.ticket), fold("The rest of the question", briefing)),
      record.truth && answerCard(record, row.outcome),
    ),
    record.drawing && networkCard(record.drawing, shared),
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

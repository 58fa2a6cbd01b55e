
// A story is the view of one thing, finding or entry point.

const back = () => el("nav", link("a", {}, "← Overview"));

function thingStory(thing) {
  const findings = (thing.findings ?? []).map((i) => data.findings[i]);
  return [
    back(),
    el("h2.title", badge(thing.verdict), thing.name),
    el("p.lead", thing.reason),
    el("p.meta", thing.kind === "cache" ? "A cache" : "Start-up state", ` of ${thing.package}, from `, where(thing.place)),
    thing.verdict === "early" && findings.length === 0 &&
      el("p", "There is no finding for it: no harm was seen to follow, or the finding is silenced, or it lies in a package that was not named."),
    findings.map((finding) => el("aside", el("ul.findings", findingEntry(finding)), remedy(finding))),
    drawChart(thing.chart),
    thing.uses && el("section", el("h2", `All uses (${thing.uses.length})`), shortList("ul.steps", thing.uses.map(stepEntry), 12)),
  ];
}

function findingStory(finding) {
  const things = data.things.filter((thing) => thing.findings?.includes(data.findings.indexOf(finding)));
  return [
    back(),
    el("h2.title", severityBadge(finding), finding.wrong),
    el("p.meta", el("b", finding.check), `: ${finding.summary} `, el("code", `startuplint explain ${finding.check}`), " tells more."),
    el("aside", remedy(finding, things), !finding.patch && excerpt(finding.place)),
    finding.chart && drawChart(finding.chart),
    finding.trace && el("section", el("h2", "From cause to effect"), el("ol.steps", finding.trace.map(stepEntry))),
  ];
}

const programStory = (program) => [
  back(),
  el("h2.title", program.name),
  el("p.meta", `An entry point of ${program.package} `, programBadges(program)),
  programChart(program),
];

const programChart = ({ chart, undrawn }) => [
  undrawn > 0 && el("p.meta", `Not drawn: ${count(undrawn, "piece")} of state with no finding. Each has a picture of its own.`),
  drawChart(chart),
];

function remedy(finding, things = []) {
  const fact = (term, ...content) => [el("dt", term), el("dd", content)];
  return [
    el("dl", finding.harm && fact("Harm", finding.harm), finding.edit && fact("Edit", finding.edit),
      things.length > 0 && fact("About", things.map((thing) => thingLink(thing)))),
    finding.patch && patch(finding.patch),
  ];
}

function patch(text) {
  const tagOf = (line) => (/^(--- |\+\+\+ |@@)/.test(line) ? "span.where" : { "+": "ins", "-": "del" }[line[0]] ?? "span");
  const lines = text.trimEnd().split(/\r?\n/).map((line) => el(tagOf(line), line, "\n"));
  return el("figure.patch", el("figcaption", el("code", "startuplint -fix"), " makes this change:"), el("pre", lines));
}

const stepEntry = (item) => el("li",
  el("span.what", item.verdict && badge(item.verdict), data.notes[item.note]), where(item.place), sourceLine(item.place));

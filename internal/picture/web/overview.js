
// The overview has the counts, the findings, the things by component, and the entry points.

function overview() {
  const words = (view().get("q") ?? "").toLowerCase().split(/\s+/).filter(Boolean);
  const verdict = view().get("verdict");
  const matches = (...texts) => words.every((word) => texts.flat().join("\n").toLowerCase().includes(word));
  const places = (items = []) => items.map((item) => describe(item.place));
  const found = data.things.filter((t) => matches(t.name, t.package, describe(t.place), places(t.uses)));
  const things = found.filter((t) => !verdict || t.verdict === verdict);
  const findings = data.findings.filter((f) =>
    (!verdict || verdict === "early") && matches(f.check, f.subject, f.wrong, describe(f.place), places(f.trace)));
  const programs = data.programs.filter((p) => !verdict && matches(p.name, p.package));
  const narrowed = words.length > 0 || Boolean(verdict);
  const [errors, notes] = ["error", "note"].map((severity) => findings.filter((f) => f.severity === severity));
  return [
    data.errors.length > 0 && el("section.warning", el("h2", "This map is incomplete"), data.errors.map((text) => el("pre", text))),
    filters(found, verdict),
    set(el("p.status", summary(things, errors, notes), narrowed && [" ", link("a", { q: "", verdict: "" }, "Show all")]), { role: "status" }),
    errors.length > 0 && el("section.errors", el("h2", "Errors"), shortList("ul.findings", errors.map(findingEntry), 10)),
    notes.length > 0 && el("section.notes", el("h2", "Notes", el("small", "early answers that heal, or cannot be followed")),
      shortList("ul.findings", notes.map(findingEntry), errors.length > 0 ? 3 : 6)),
    things.length > 0 && el("section.things", el("h2", "Caches and state, by component"), components(things, narrowed)),
    programs.length > 0 && entryPoints(programs, narrowed),
    !narrowed && data.gaps.length > 0 && el("section", el("h2", "Where a limit on size cut the analysis short"),
      shortList("ul.steps", data.gaps.map(stepEntry), 3)),
  ];
}

function summary(things, errors, notes) {
  const caches = things.filter((thing) => thing.kind === "cache").length;
  return `${count(errors.length, "error")} and ${count(notes.length, "note")}; ` +
    `${count(caches, "cache")} and ${count(things.length - caches, "piece")} of start-up state.`;
}

function filters(things, chosen) {
  const tiles = Object.entries(verdicts).map(([verdict, { meaning }]) => {
    const n = things.filter((thing) => thing.verdict === verdict).length;
    const tile = el(`button.tile.${verdict}`, el("b", sign(verdict), `${n} ${verdict}`), el("small", meaning));
    tile.classList.toggle("empty", n === 0);
    tile.onclick = () => (location.hash = address({ verdict: verdict === chosen ? "" : verdict }));
    return set(tile, { id: `filter-${verdict}`, ariaPressed: `${verdict === chosen}` });
  });
  return set(el("div.tiles", tiles), { role: "group", ariaLabel: "Filter by verdict" });
}

const severityBadge = (finding) => el(`span.badge.${finding.severity}`, finding.severity === "error" ? "✖ error" : "note");

const findingEntry = (finding) => el("li", link("a.finding", { finding: finding.id },
  severityBadge(finding), el("span.what", finding.wrong), el("span.meta", finding.check, " · ", where(finding.place))));

// commonFolder is the start of the import paths that says nothing, since all have it.
const commonFolder = [...data.things, ...data.programs].map((one) => one.package).reduce((common, path) => {
  while (!path.startsWith(common)) common = common.replace(/[^/]*\/?$/, "");
  return common;
}, (data.things[0] ?? data.programs[0])?.package.replace(/[^/]*$/, "") ?? "");

const packageName = (path) => set(el("span.package", path.slice(commonFolder.length)), { title: path });

// components relies on the things having the worst first.
function components(things, narrowed) {
  const cards = [...Map.groupBy(things, (thing) => thing.package)].map(([path, own]) => {
    const chips = own.map((thing) => {
      const hasTwin = own.some((other) => other !== thing && other.name === thing.name);
      return el("li", thingLink(thing, hasTwin && el("small", describe(thing.place).replace(/^[^:]*\/| in .*/g, ""))));
    });
    return el("li.component", el("h3", packageName(path), own.length > 6 && badges(own)), shortList("ul.chips", chips, narrowed ? 30 : 6));
  });
  return shortList("ul.components", cards, narrowed ? 60 : 12);
}

function entryPoints(programs, narrowed) {
  const entries = programs.map((program) => el("li",
    link("a.finding", { entry: program.id }, el("b", program.name), el("span.what", packageName(program.package)), programBadges(program))));
  const [first] = programs;
  return el("section.programs", el("h2", "How it starts"),
    (narrowed || programs.length > 1) && shortList("ul.findings", entries, 5),
    !narrowed && [el("h3", first.name, " ", packageName(first.package)), drawChart(first.chart)]);
}

const programBadges = (program) => el("span.meta", badges((program.things ?? []).map((i) => data.things[i])));

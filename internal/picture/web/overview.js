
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
    commonDoubt(things),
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

// commonDoubt gives the reason that many unknown verdicts share, since one step often settles them all.
function commonDoubt(things) {
  const byReason = Map.groupBy(things.filter((thing) => thing.verdict === "unknown"), (thing) => thing.reason);
  const [most] = [...byReason.values()].sort((a, b) => b.length - a.length);
  return most?.length >= 5 && el("p.status", `${most.length} are unknown for one reason: ${most[0].reason}.`);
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

// packageName leaves out the folders that an import path shares with the title.
function packageName(path) {
  const [folders, title] = [path.split("/"), data.title.split("/")];
  const own = folders.slice(folders.findIndex((folder, i) => folder !== title[i]));
  return set(el("span.package", own.map((folder, i) => [i > 0 && ["/", el("wbr")], folder])), { title: path });
}

// components relies on the things having the worst first.
function components(things, narrowed) {
  const cards = [...Map.groupBy(things, (thing) => thing.package)].map(([path, own]) => {
    const namesakes = [...Map.groupBy(own, (thing) => `${thing.verdict} ${thing.name}`).values()];
    const chips = namesakes.flatMap((group) => chipsOf(group, narrowed)).map((chip) => el("li", chip));
    return el("li.component", el("h3", packageName(path), chips.length > 7 && el("div", badges(own))), shortList("ul.chips", chips, narrowed ? 30 : 6));
  });
  return shortList("ul.components", cards, narrowed ? 60 : 9, "components");
}

// chipsOf gives things of one name and verdict a single chip. That leads to a search, where each has its own.
function chipsOf(group, narrowed) {
  const [first] = group;
  if (group.length === 1) return [thingLink(first)];
  if (narrowed) return group.map((thing) => thingLink(thing, el("small", describe(thing.place).replace(/^[^:]*\/| in .*/g, ""))));
  return [set(thingLink(first, el("small", `×${group.length}`)), { href: address({ q: `${first.name} ${first.package}`, verdict: first.verdict }) })];
}

function entryPoints(programs, narrowed) {
  const entries = programs.map((program) => el("li",
    link("a.finding", { entry: program.id }, el("b", program.name), el("span.what", packageName(program.package)), programBadges(program))));
  const [first] = programs;
  return el("section.programs", el("h2", "How it starts"),
    (narrowed || programs.length > 1) && shortList("ul.findings", entries, 5),
    !narrowed && [el("h3", first.name, " ", packageName(first.package)), programChart(first)]);
}

const programBadges = (program) => el("span.meta", badges((program.things ?? []).map((i) => data.things[i])));

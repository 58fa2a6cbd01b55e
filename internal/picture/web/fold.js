
// A chart with more rows than this opens with its quiet lanes folded.
const crowded = 30;

const isLoud = (row) => row.verdict === "early" || row.kind === "missing" || row.kind === "start";

function foldQuietLanes(lanes, rows, redraw) {
  for (const lane of lanes.filter((lane) => lane.parent && lane.runner !== "informer")) {
    lane.folded = !lane.below.some(isLoud);
    lane.rows[0].element.append(foldButton(lane, redraw));
  }
  // The heads of many folded lanes in succession, and the idle launches among them, share one row.
  const runs = [[]];
  const launcher = (row) => (row.kind === "idle" ? row.lane : row.lane.parent);
  for (const row of rows.filter((row) => standIn(row) === row)) {
    const quiet = row.lane.folded || row.kind === "idle";
    const [first] = runs.at(-1);
    if (first && (!quiet || launcher(row) !== launcher(first))) runs.push([]);
    if (quiet) runs.at(-1).push(row);
  }
  for (const run of runs.filter((run) => run.length > 3)) {
    rows.splice(rows.indexOf(run[0]), 0, runRow(run, launcher(run[0]), redraw));
  }
}

function runRow(run, lane, redraw) {
  const names = run.flatMap((row) => row.items.map((item) => data.notes[item.note]));
  const button = el("button.fold", `▸ launches ${names[0]} and ${names.length - 1} more`);
  button.append(...useBadges(run.flatMap((row) => (row.kind === "head" ? row.lane.below : []))));
  const stand = { kind: "run", lane, after: [], element: el("li.row", el("span.dot"), button) };
  for (const row of run) row.behind = stand;
  button.onclick = () => {
    for (const row of run) row.behind = undefined;
    stand.behind = run[0];
    redraw();
    run[0].element.querySelector("summary").focus();
  };
  return stand;
}

const useBadges = (rows) => badges(rows.flatMap((row) => row.items.map(() => row))).filter(Boolean);

function foldButton(lane, redraw) {
  const button = el("button.fold");
  const label = () => {
    button.ariaExpanded = `${!lane.folded}`;
    const folded = [`▸ ${count(lane.below.length, "step")}`, ...useBadges(lane.below)];
    button.replaceChildren(...(lane.folded ? folded : ["▾ fold"]));
  };
  button.onclick = () => {
    lane.folded = !lane.folded;
    label();
    redraw();
  };
  label();
  return button;
}

// standIn returns the row itself, or the one that it is hidden behind.
function standIn(row) {
  for (let lane = row.lane; lane; lane = lane.parent) if (lane.folded) row = lane.rows[0];
  return row.behind ?? row;
}

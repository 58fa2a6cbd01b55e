
// A chart is a list of rows, each indented to its lane, over a drawing of the lanes and arrows.

function drawChart(chart) {
  const lanes = chart.lanes.map((lane) => ({ ...lane, rows: [], below: [] }));
  for (const lane of lanes) lane.parent = lanes[lane.parent];
  const rows = chart.rows.map((row) => ({ ...row, lane: lanes[row.lane] }));
  for (const row of rows) {
    row.after = (row.after ?? []).map((i) => rows[i]);
    row.lane.rows.push(row);
    for (let lane = row.lane; lane; lane = lane.parent) if (row !== lane.rows[0]) lane.below.push(row);
  }
  const ink = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const figure = el("div.chart", set(ink, { ariaHidden: "true" }));
  const redraw = () => arrange(figure, ink, lanes, rows);
  for (const row of rows) row.element = rowElement(row, isVague(row, lanes));
  if (rows.length > crowded) foldQuietLanes(lanes, rows, redraw);
  figure.append(el("ol", rows.map((row) => row.element)));
  new ResizeObserver(() => requestAnimationFrame(redraw)).observe(figure);
  return el("div.frame", legend(), figure);
}

const legend = () => el("p.legend",
  el("span", "↓ Time runs down each lane."), el("span", "→ An arrow is an order that is guaranteed."),
  el("span", "Without one, lanes can run in any order."), el("span", "Open a step for its source."));

// isVague tells a lane's head whose name, such as Run, says less than its go statement.
const isVague = (row, lanes) => row.kind === "head" && row.lane.runner === "goroutine" &&
  (row.text.includes(" ") || lanes.some((lane) => lane !== row.lane && lane.rows[0].text === row.text));

function rowElement(row, vague) {
  const verdict = row.kind === "doubt" ? "unknown" : row.verdict;
  const [first] = row.items;
  const places = new Set(row.items.map((item) => item.place)).size;
  const plain = !["head", "ready", "idle"].includes(row.kind);
  const summary = el("summary",
    el("b", verdict && badge(verdict), row.kind === "head" && !row.text.endsWith(row.lane.runner) && el("small", row.lane.runner), row.text),
    row.kind === "idle" && el("small", "(no part in this picture)"),
    plain && places === 1 && row.kind !== "missing" && sourceLine(first.place),
    vague && sourceLine(first.place),
    plain && (places === 1 ? where(first.place) : el("span.where", `in ${places} places`)));
  const card = el(verdict ? `details.card.${verdict}` : "details.card", summary);
  card.ontoggle = () => card.children.length === 1 && card.append(rowDetail(row));
  const element = el(`li.row.${row.kind}`, el("span.dot"), card);
  element.classList.toggle("target", row.after.length > 0);
  if (row.kind !== "head") element.ariaDescription = `in ${row.lane.rows[0].text}`;
  return element;
}

function rowDetail(row) {
  const about = (item) => {
    const note = row.text.includes(data.notes[item.note ?? 0]) && row.items.length === 1 ? "" : data.notes[item.note];
    return el("p", item.thing !== undefined && thingLink(data.things[item.thing]), " ", note);
  };
  if (row.items.length > 1) {
    return shortList("ul.detail", row.items.map((item) => el("li", about(item), sourceLine(item.place), where(item.place))), 8);
  }
  return el("div.detail", about(row.items[0]), excerpt(row.items[0].place),
    row.route && [el("p", "Reached through:"), el("ol.route", row.route.map((place) => el("li", where(place))))]);
}

function arrange(figure, ink, lanes, rows) {
  for (const row of rows) row.element.hidden = standIn(row) !== row;
  const shown = rows.filter((row) => !row.element.hidden);
  const open = lanes.filter((lane) => !lane.rows[0].element.hidden);
  for (const row of shown) {
    // A lane lasts until its last row, launch or arrow.
    const causes = [row.kind === "head" && row.lane.parent, ...row.after.map((from) => standIn(from).lane)];
    for (const lane of [row.lane, ...causes]) if (lane) lane.last = row;
  }
  const [card, narrowest, widest] = [shown.length < rows.length ? 560 : 360, 28, 400];
  const room = Math.max(figure.clientWidth - card, narrowest);
  const columns = assignColumns(shown, open.length <= 1 + room / 150);
  const step = Math.max(narrowest, Math.min(widest, room / Math.max(columns - 1, 1)));
  figure.style.setProperty("--card", `${step > 330 ? step - 28 : 420}px`);
  for (const row of shown) row.element.style.marginLeft = `${row.lane.column * step}px`;
  trace(figure, ink, open, shown);
}

// assignColumns puts each lane right of its parent. Unless there is room, it uses again the columns of lanes that are over.
function assignColumns(rows, roomy) {
  const taken = [];
  for (const row of rows) {
    if (row.kind === "head") {
      row.lane.column = (row.lane.parent?.column ?? -1) + 1;
      while (taken[row.lane.column]) row.lane.column++;
      taken[row.lane.column] = row.lane;
    }
    taken.forEach((lane, i) => {
      if (!roomy && lane?.last === row) taken[i] = undefined;
    });
  }
  return taken.length;
}

function trace(figure, ink, lanes, rows) {
  const origin = figure.getBoundingClientRect();
  for (const row of rows) {
    const dot = row.element.firstChild.getBoundingClientRect();
    set(row, { x: dot.x + dot.width / 2 - origin.x + figure.scrollLeft, y: dot.y + dot.height / 2 - origin.y });
  }
  const paths = [];
  const path = (kind, d) => {
    const element = document.createElementNS(ink.namespaceURI, "path");
    element.setAttribute("class", kind);
    element.setAttribute("d", d);
    paths.push(element);
  };
  for (const lane of lanes) {
    const [{ x, y }] = lane.rows;
    const filled = lane.rows.find((row) => row.kind === "ready");
    if (filled) path("filling", `M${x} ${y}V${filled.y}`);
    if (!lane.folded) path("lane", `M${x} ${filled?.y ?? y}V${lane.last.y + 14}`);
    if (lane.parent) path("launch", `M${lane.parent.rows[0].x} ${y}H${x - 8}m-6 -4l6 4l-6 4`);
  }
  for (const row of rows) {
    for (const from of row.after.map(standIn)) {
      // The arrow crosses in the gap above its target, where no card hides it.
      const turn = row.y - 27;
      path("proof", `M${from.x} ${from.y}V${turn}H${row.x}V${row.y - 8}m-4 -6l4 6l4 -6`);
    }
  }
  ink.replaceChildren(...paths);
}

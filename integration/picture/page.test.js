import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { broken, fixed, launch, madeUp, save, shop, startuplint } from "./harness.js";

let browser, pages;

before(async () => {
  const map = (pattern) => startuplint("map", "-format=html", pattern);
  const html = { shop: map(shop), broken: map(broken), fixed: map(fixed), hostile: madeUp("hostile", "html"), crowd: madeUp("crowd", "html") };
  pages = Object.fromEntries(Object.entries(html).map(([name, text]) => [name, save(name, text)]));
  browser = await launch();
});

after(() => browser?.close());

// open fails the test if the page ever writes to the console, throws, or asks for anything.
async function open(t, address, options) {
  const page = await browser.newPage(options);
  page.setDefaultTimeout(15_000);
  const complaints = [];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("request", (request) => request.isNavigationRequest() || complaints.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(complaints, []);
  });
  await page.goto(address);
  return page;
}

const texts = (page, selector) => page.locator(selector).allTextContents();
const chips = async (page) => (await texts(page, ".components .chip")).sort();

// The views change, and the arrows are drawn, some time after the event that causes them.
const shown = (page, selector) => page.locator(selector).first().waitFor({ state: "attached" });

async function choose(page, name) {
  await page.getByRole("link", { name }).first().click();
  await shown(page, ".title");
}

test("the overview has the counts, then the errors, then the things", async (t) => {
  const page = await open(t, pages.shop);
  assert.deepEqual(await texts(page, ".tile b"), ["✖1 early", "?1 unknown", "✓1 ordered", "○1 unread"]);
  assert.deepEqual(await texts(page, "h2"), ["Errors", "Caches and state, by component", "How it starts"]);
  assert.deepEqual(await chips(page), ["?Node informer", "○Service informer", "✓Pod informer", "✖Secret informer"]);
  assert.match((await texts(page, ".row.idle")).join(), /launches tick/);
});

test("the demo's pages differ by the three bugs", async (t) => {
  const checks = (await texts(await open(t, pages.broken), ".errors .meta")).map((text) => text.split(" ")[0]);
  assert.deepEqual(checks.sort(), ["early-reporter", "empty-cache", "poll-in-getter"]);
  const page = await open(t, pages.fixed);
  assert.equal(await page.locator(".errors, .card.early, .missing").count(), 0);
  assert.match((await texts(page, ".row")).join(), /starts Node informer/);
});

test("search goes by names, and by the functions that use a thing", async (t) => {
  const page = await open(t, pages.shop);
  for (const [words, want] of [["SECRET inf", ["✖Secret informer"]], ["greet", ["?Node informer"]], ["absent", []]]) {
    await page.getByRole("searchbox").fill(words);
    assert.deepEqual(await chips(page), want);
  }
  await page.getByRole("link", { name: "Show all" }).click();
  await shown(page, ".chip");
  assert.equal(await page.getByRole("searchbox").inputValue(), "");
});

test("a filter shows one verdict, and a link keeps it with the search", async (t) => {
  const page = await open(t, pages.shop);
  await page.getByRole("searchbox").fill("prune");
  await page.getByRole("button", { name: /1 ordered/ }).click();
  await shown(page, "[aria-pressed=true]");
  const again = await open(t, page.url());
  assert.equal(await again.getByRole("searchbox").inputValue(), "prune");
  for (const view of [page, again]) {
    assert.deepEqual(await chips(view), ["✓Pod informer"]);
    assert.equal(await view.locator(".errors").count(), 0);
  }
});

test("an early use comes before the cache is filled, below the missing wait", async (t) => {
  const page = await open(t, pages.shop);
  await choose(page, /early Secret informer/);
  const rows = await page.locator(".row").evaluateAll((all) => all.map((row) => row.classList[1]));
  assert.deepEqual(rows, ["head", "request", "start", "head", "missing", "head", "use", "ready"]);
  assert.match(await page.locator(".missing").textContent(), /add s?\.?secretsSynced/);
  assert.doesNotMatch(await page.locator(".chart").textContent(), /Pod informer|Node informer/);
  assert.match(await page.locator("dl").textContent(), /Harm.*delete/);
  assert.match(await page.locator("ins").textContent(), /^\+.*s\.podsSynced, s\.secretsSynced/);
  await page.locator(".card.early summary").click();
  assert.match(await page.locator(".card.early mark").textContent(), /s\.secrets\.Secrets/);
  assert.equal(await page.locator("path.proof").count(), 0);
});

test("an ordered use has an arrow from the filled cache to its wait, and a link reopens it", async (t) => {
  const first = await open(t, pages.shop);
  await choose(first, /ordered Pod informer/);
  const page = await open(t, first.url());
  await shown(page, "path.proof");
  const [arrow, from, to] = await Promise.all(["path.proof", ".ready .dot", ".wait .dot"].map((s) => page.locator(s).boundingBox()));
  const touches = (dot, x, y) => Math.hypot(dot.x + dot.width / 2 - x, dot.y + dot.height / 2 - y) < 20;
  assert.ok(touches(from, arrow.x + arrow.width, arrow.y) && touches(to, arrow.x, arrow.y + arrow.height), JSON.stringify({ arrow, from, to }));
  await first.goBack();
  await shown(first, ".tiles");
});

test("a link to a thing that is gone says so", async (t) => {
  const page = await open(t, pages.shop + "#thing=Job+informer");
  assert.match(await page.locator(".warning").textContent(), /no thing Job informer/);
  assert.equal((await chips(page)).length, 4);
});

test("the keyboard alone finds a thing, opens a step and comes back", async (t) => {
  const page = await open(t, pages.shop);
  const focused = () => page.evaluate(() => document.activeElement.textContent);
  await page.keyboard.type("/node\n");
  await shown(page, ".title");
  for (let tabs = 0; !(await focused()).startsWith("? unknownreads"); tabs++) {
    assert.ok(tabs < 20, "the use is out of reach");
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("Enter");
  await shown(page, ".card.unknown[open] mark");
  await page.keyboard.press("Escape");
  await shown(page, ".tiles");
  assert.equal(await focused(), "?Node informer");
});

test("a large map folds its quiet lanes, its long lists and its namesakes", async (t) => {
  const page = await open(t, pages.crowd);
  await shown(page, "path.lane");
  assert.deepEqual(await texts(page, ".row.head:visible b"), ["entry pointmain", "goroutineworker0"]);
  await page.getByRole("button", { name: /launches worker1 and 38 more/ }).click();
  assert.equal(await page.locator(".row.head:visible").count(), 41);
  assert.deepEqual(await texts(page, ".row.use:visible b"), ["✖ earlyreads table0"]);
  await page.getByRole("button", { expanded: false }).last().click();
  assert.deepEqual(await texts(page, ".row.use:visible b"), ["✖ earlyreads table0", "✓ orderedreads table19"]);
  assert.ok(await page.locator(".chart").evaluate((chart) => chart.scrollWidth <= chart.clientWidth));

  await page.getByRole("button", { name: "and 15 more" }).click();
  await page.getByRole("link", { name: "ordered table19" }).first().click();
  await shown(page, "[aria-pressed=true]");
  assert.deepEqual(await chips(page), ["✓table19<b>.go:38", "✓table19<b>.go:39"]);
});

// contrast is the ratio that WCAG defines.
function contrast(...colours) {
  const linear = (c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
  const [dark, light] = colours.map((colour) => {
    const [r, g, b] = colour.match(/\d+/g).map((c) => linear(c / 255));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  }).sort((a, b) => a - b);
  return light / dark;
}

test("verdicts are legible in light and dark, and differ without colour", async (t) => {
  const papers = new Set();
  for (const colorScheme of ["light", "dark"]) {
    const page = await open(t, pages.shop, { colorScheme });
    const styles = (selector, property) => page.locator(selector).evaluateAll((all, p) => all.map((e) => getComputedStyle(e)[p]), property);
    const [paper] = await styles(".frame", "backgroundColor");
    papers.add(paper);
    for (const ink of await styles(".sign, .where, summary", "color")) assert.ok(contrast(ink, paper) >= 4.5, `${ink} on ${paper}`);
    assert.deepEqual(await styles(".missing .card", "borderTopStyle"), ["dashed"]);
    assert.deepEqual([...new Set(await styles(".card.unknown", "borderTopStyle"))], ["dotted"]);
    assert.deepEqual([...new Set(await texts(page, ".card .badge"))].sort(), ["? unknown", "✓ ordered", "✖ early"]);
  }
  assert.equal(papers.size, 2);
});

test("markup stays text in every view", async (t) => {
  const page = await open(t, pages.hostile);
  for (const link of [".components .chip", ".errors a", undefined]) {
    if (link) {
      await page.locator(link).click();
      await shown(page, ".title");
    }
    for (const step of await page.locator("summary").all()) await step.click();
    assert.match(await page.locator(".card.early mark").textContent(), /<\/script><b>x<\/b><!--<script>/);
    assert.match(await page.locator(link ? ".title" : ".components").textContent(), /<\/script><b>x<\/b>/);
    assert.equal(await page.locator("img, b:text-is('x')").count(), 0);
    assert.equal(await page.locator("script").count(), 2);
    await page.keyboard.press("Escape");
    await shown(page, ".tiles");
  }
  assert.match(await page.title(), /<\/script><b>x<\/b>/);
});

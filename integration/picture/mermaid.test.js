import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { after, before, test } from "node:test";
import { broken, fixed, launch, madeUp, shop, startuplint } from "./harness.js";

let browser, page;

before(async () => {
  browser = await launch();
  page = await browser.newPage();
  await page.addScriptTag({ path: createRequire(import.meta.url).resolve("@mermaid-js/tiny/dist/mermaid.tiny.js") });
});

after(() => browser?.close());

// draw has Mermaid parse and render a diagram, and returns the words that a reader sees.
const draw = (diagram) => page.evaluate(async (text) => {
  document.body.innerHTML = (await mermaid.render("diagram", text)).svg;
  return [...document.querySelectorAll("text")].map((line) => line.textContent).join(" ");
}, diagram);

const diagramsIn = (markdown) => [...markdown.matchAll(/^```mermaid\n(.*?)^```$/gms)].map((match) => match[1]);

test("Mermaid refuses a diagram that is malformed", () => assert.rejects(draw("sequenceDiagram\n  Note over L0: a; b\n"), /Parse error/));

test("Mermaid draws the map of each program", async () => {
  for (const pattern of [broken, fixed]) assert.match(await draw(startuplint("map", "-format=mermaid", pattern)), /starts Node informer/);
  const words = await draw(startuplint("map", "-format=mermaid", shop));
  for (const want of [/EARLY: reads Secret informer/, /missing wait: add/, /✓ reads Pod informer/, /unknown: reads Node/, /comes first/]) {
    assert.match(words, want);
  }
});

test("-only narrows a diagram, even to nothing", async () => {
  const words = await draw(startuplint("map", "-format=mermaid", "-only=secret", shop));
  assert.match(words, /Secret informer/);
  assert.doesNotMatch(words, /Pod|Node/);
  assert.match(await draw(startuplint("map", "-format=mermaid", "-only=absent", shop)), /0 things/);
});

test("each finding in Markdown has a diagram", async () => {
  const diagrams = diagramsIn(startuplint("-format=markdown", broken));
  assert.equal(diagrams.length, 3);
  for (const diagram of diagrams) assert.match(await draw(diagram), /agent\.go:\d+/);
});

test("markup stays text in a diagram", async () => {
  for (const diagram of [madeUp("hostile", "mermaid"), ...diagramsIn(madeUp("hostile", "markdown"))]) {
    const words = await draw(diagram);
    assert.ok(words.includes("reads </script><b>x</b> <img src=x> `$$1$$` %%{a}%% #35; end;"), words);
    assert.equal(await page.locator("b, img, math").count(), 0);
  }
});

// The scripts of this folder are joined, in the order of their names, into one module.
// Text from the source enters the page only through el, as text nodes.

const data = JSON.parse(document.getElementById("data").textContent);

// el makes an element. The tag can have classes, as in "li.early". Children that are false or empty are left out.
function el(tag, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

const set = Object.assign;

const count = (n, one, many = one + "s") => `${n} ${n === 1 ? one : many}`;

// Each verdict has a sign as well as a colour.
const verdicts = {
  early: { sign: "✖", meaning: "can be used before it is ready" },
  unknown: { sign: "?", meaning: "the analysis cannot tell" },
  ordered: { sign: "✓", meaning: "always ready before it is used" },
  unread: { sign: "○", meaning: "nothing uses it" },
};

const sign = (verdict) => set(el(`span.sign.${verdict}`, verdicts[verdict].sign), { ariaHidden: "true" });

const badge = (verdict, text = verdict) => el(`span.badge.${verdict}`, `${verdicts[verdict].sign} ${text}`);

// badges counts the things or rows of each verdict.
const badges = (judged) => Object.keys(verdicts).map((verdict) => {
  const n = judged.filter((one) => one.verdict === verdict).length;
  return n > 0 && badge(verdict, `${n} ${verdict}`);
});

// The view is all in the address: what is chosen, the search and the filter.
const view = () => new URLSearchParams(location.hash.slice(1));

// address returns the link to a view with the present search and filter, and some changes.
function address(changes = {}) {
  const next = { q: view().get("q"), verdict: view().get("verdict"), ...changes };
  return "#" + new URLSearchParams(Object.entries(next).filter(([, value]) => value));
}

const link = (tag, changes, ...children) => set(el(tag, children), { href: address(changes) });

const thingLink = (thing, ...more) => set(
  link(`a.chip.${thing.verdict}`, { thing: thing.id }, sign(thing.verdict), thing.name, more),
  { title: `${thing.name}: ${thing.reason}`, ariaLabel: `${thing.verdict} ${thing.name}` });

function describe(index) {
  const place = data.places[index];
  return `${data.files[place.file].name}:${place.line}` + (place.function && ` in ${place.function}`);
}

// where names a place briefly, and in full under the pointer.
const where = (index) => set(el("span.where", describe(index).replace(/^[^:]*\//, "")), { title: describe(index) });

function sourceLine(index) {
  const place = data.places[index];
  return el("code.line", data.files[place.file].lines[place.line]?.trim());
}

// excerpt quotes a place with the lines around it that the page has.
function excerpt(index) {
  const { file, line } = data.places[index];
  const lines = data.files[file].lines;
  const numbers = [-2, -1, 0, 1, 2].map((offset) => line + offset).filter((n) => n in lines);
  const indent = Math.min(...numbers.filter((n) => lines[n]).map((n) => lines[n].search(/\S/)));
  const quoted = numbers.map((n) => el(n === line ? "mark" : "span", el("i", `${n}`), lines[n].slice(indent), "\n"));
  return el("figure", el("figcaption", describe(index)), quoted.length > 0 && el("pre", quoted));
}

// shortList shows the first of many elements, and the rest on demand.
function shortList(tag, elements, shown, noun = "") {
  if (elements.length <= shown + 1) return el(tag, elements);
  const more = el("button.more", `and ${elements.length - shown} more ${noun}`);
  const list = el(tag, elements.slice(0, shown), el("li.rest", more));
  more.onclick = () => {
    list.replaceChildren(...elements);
    elements[shown].querySelector("a")?.focus();
  };
  return list;
}

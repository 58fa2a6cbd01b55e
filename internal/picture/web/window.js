
// The window shows the view that its address names.

const main = document.querySelector("main");
const search = document.getElementById("search");
const home = document.getElementById("home");

const stories = {
  thing: [data.things, thingStory],
  finding: [data.findings, findingStory],
  entry: [data.programs, programStory],
};

const chosenKind = () => Object.keys(stories).find((kind) => view().has(kind));

function content() {
  const kind = chosenKind();
  if (!kind) return overview();
  const [all, story] = stories[kind];
  const chosen = all.find((one) => one.id === view().get(kind));
  return chosen ? story(chosen) : [el("p.warning", `This map has no ${kind} ${view().get(kind)}.`), overview()];
}

function render() {
  if (search.value !== (view().get("q") ?? "")) search.value = view().get("q");
  home.href = address();
  main.replaceChildren(el("div", content()));
}

// The keyboard goes on from where it was: the filter that was pressed, or the link to the story that was left.
addEventListener("hashchange", ({ oldURL }) => {
  const pressed = document.activeElement.id;
  render();
  const left = !chosenKind() && [...main.querySelectorAll("a.chip, a.finding")].find((a) => a.href === oldURL);
  if (chosenKind()) scrollTo(0, 0);
  (left || (pressed.startsWith("filter-") && document.getElementById(pressed)) || main).focus({ preventScroll: !left });
});

search.addEventListener("input", () => {
  history[chosenKind() ? "pushState" : "replaceState"](null, "", address({ q: search.value }));
  render();
});

addEventListener("keydown", (event) => {
  const typing = event.target === search;
  if (event.key === "/" && !typing) {
    event.preventDefault();
    search.select();
    search.focus();
  } else if (event.key === "Enter" && typing) {
    main.querySelector("a.finding, a.chip")?.click();
  } else if (event.key === "Escape" && chosenKind()) {
    location.hash = address();
  }
});

render();

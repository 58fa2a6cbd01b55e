// Maps writes a made-up map, by name, in a format: `maps hostile html`. It is run from the root module.
package main

import (
	"fmt"
	"log"
	"os"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/output"
	"github.com/startuplint/startuplint/internal/picture"
)

func main() {
	formats := map[string]output.MapFormat{"html": picture.HTML, "mermaid": picture.Mermaid, "markdown": picture.Markdown}
	m := map[string]output.Map{"hostile": hostile(), "crowd": crowd()}[os.Args[1]]
	m.Source = func(string) []byte { return []byte("\n\n\n// </script><b>x</b><!--<script>") }
	if err := formats[os.Args[2]](os.Stdout, m); err != nil {
		log.Fatal(err)
	}
}

// A function is the name of everything about its events.
type function string

func (f function) at(line int) check.Event {
	place := check.Place{Position: check.Position{File: "<b>.go", Line: line}, Package: string(f), Function: string(f)}
	return check.Event{Place: place, Route: []check.Hop{{Place: place, Rank: line}}}
}

// launching returns an event in a goroutine that f launches.
func (f function) launching(line int, callee function) check.Event {
	launch, e := f.at(line).Route[0], callee.at(4)
	launch.Callee, launch.Runner = string(callee), check.Goroutine
	e.Route = []check.Hop{launch, e.Route[0]}
	return e
}

// hostile has markup in every text, as no Go identifier could.
func hostile() output.Map {
	const text = "</script><b>x</b>\n<img src=x> `$$1$$` %%{a}%% #35; end;"
	entry := function(text)
	use := check.JudgedUse{Event: entry.launching(3, text), Verdict: check.Early, Reason: text, Missing: entry.at(3)}
	finding := check.Finding{
		Check: check.UnsyncedRead, Position: use.Missing.Position, Function: text, Subject: text, Message: text, Harm: text,
		Uses: []check.Use{{Place: use.Place}}, Trace: []check.Step{{Position: use.Position, Note: text}},
	}
	return output.Map{
		Things: []check.Thing{{
			Kind: check.Cache, Name: text, Subject: text, Event: entry.at(1), Verdict: check.Early, Reason: text,
			Starts: []check.Event{entry.at(2)}, Uses: []check.JudgedUse{use},
		}},
		Findings: []output.Finding{{Finding: finding}}, Patches: map[string]string{"": "+" + text + "\n"},
		Gaps: []check.Gap{{Place: use.Place, Reason: text}}, Errors: []string{text}, Title: text, Version: text,
	}
}

// crowd has 40 caches of 20 names, each with a worker. Only the first is used early.
func crowd() (m output.Map) {
	const entry = function("main")
	for i := range 40 {
		use := check.JudgedUse{Event: entry.launching(50+i, function(fmt.Sprint("worker", i))), Verdict: check.Ordered}
		if i == 0 {
			use.Verdict = check.Early
		}
		m.Things = append(m.Things, check.Thing{
			Kind: check.Cache, Name: fmt.Sprint("table", i/2), Event: entry.at(i), Verdict: use.Verdict, Uses: []check.JudgedUse{use},
		})
	}
	return m
}

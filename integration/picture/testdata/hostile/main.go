// Hostile writes, in the format that its argument names, a map whose every text is markup. No Go identifier could be.
// It is run from the root module.
package main

import (
	"log"
	"os"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/output"
	"github.com/startuplint/startuplint/internal/picture"
)

const text = "</script><b>x</b>\n<img src=x> `$$1$$` %%{a}%% #35; end;"

func at(line int, route ...check.Hop) check.Event {
	place := check.Place{Position: check.Position{File: "<b>.go", Line: line}, Package: text, Function: text}
	return check.Event{Place: place, Route: append(route, check.Hop{Place: place, Rank: line, Callee: text})}
}

func main() {
	launch := at(3).Route[0]
	launch.Runner = check.Goroutine
	use := check.JudgedUse{Event: at(4, launch), Verdict: check.Early, Reason: text, Missing: at(3)}
	finding := check.Finding{
		Check: check.UnsyncedRead, Position: at(3).Position, Function: text, Subject: text, Message: text, Harm: text,
		Uses: []check.Use{{Place: use.Place}}, Trace: []check.Step{{Position: use.Position, Note: text}},
	}
	formats := map[string]output.MapFormat{"html": picture.HTML, "mermaid": picture.Mermaid, "markdown": picture.Markdown}
	err := formats[os.Args[1]](os.Stdout, output.Map{
		Things: []check.Thing{{
			Kind: check.Cache, Name: text, Subject: text, Event: at(1), Verdict: check.Early, Reason: text,
			Starts: []check.Event{at(2)}, Uses: []check.JudgedUse{use},
		}},
		Findings: []output.Finding{{Finding: finding}}, Patches: map[string]string{"": "+" + text + "\n"},
		Gaps: []check.Gap{{Place: use.Place, Reason: text}}, Errors: []string{text}, Title: text, Version: text,
		Source: func(string) []byte { return []byte("\n\n\n// </script><b>x</b><!--<script>") },
	})
	if err != nil {
		log.Fatal(err)
	}
}

package picture

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/output"
)

// at makes an event from a route such as "3 go work, 7": line 3 of main launches work, and the event is on its line 7.
func at(route string) (e check.Event) {
	function := "main"
	for hop := range strings.SplitSeq(route, ", ") {
		words := append(strings.Fields(hop), "", "")
		line, _ := strconv.Atoi(words[0])
		e.Place = check.Place{Position: check.Position{File: function + ".go", Line: line}, Package: "app", Function: function}
		e.Route = append(e.Route, check.Hop{Place: e.Place, Rank: line, Callee: words[2]})
		if function = words[2]; words[1] == "go" {
			e.Route[len(e.Route)-1].Runner = check.Goroutine
		}
	}
	return e
}

func events(routes ...string) (all []check.Event) {
	for _, route := range routes {
		e := at(route)
		e.Action = "step " + strconv.Itoa(e.Line)
		all = append(all, e)
	}
	return all
}

func ordered(route string, proof ...string) check.JudgedUse {
	return check.JudgedUse{Event: at(route), Verdict: check.Ordered, Proof: events(proof...)}
}

func early(route, missing string) check.JudgedUse {
	return check.JudgedUse{Event: at(route), Verdict: check.Early, Missing: at(missing)}
}

// thing is made on line 1 of main. The worst use comes first.
func thing(kind check.ThingKind, name string, starts, waits []check.Event, uses ...check.JudgedUse) check.Thing {
	t := check.Thing{Kind: kind, Name: name, Subject: name, Event: at("1"), Starts: starts, Waits: waits, Uses: uses}
	if len(uses) > 0 {
		t.Verdict = uses[0].Verdict
	}
	return t
}

// sketch has a line for each row, indented by its lane, with the rows from which arrows come.
func sketch(c chart) string {
	text := "\n"
	for _, r := range c.rows {
		text += strings.Repeat("| ", r.lane) + r.text
		for _, from := range r.after {
			text += " <- " + c.rows[from].text
		}
		text += "\n"
	}
	return text
}

func sketchOf(m output.Map) string {
	a := newAlbum(m)
	return sketch(a.ofProgram(a.programs()[0]))
}

func TestAnEarlyUseIsDrawnAheadOfTheFirstWrite(t *testing.T) {
	probed := thing(check.State, "probed", events("2 go probe, 10"), nil, early("3 go report, 20", "3 go report"))
	assert.Equal(t, `
main
| probe
missing wait for probed
| | report
| | reads probed
| sets probed
`, sketchOf(output.Map{Things: []check.Thing{probed}}))
}

func TestArrowsFollowAProofAndPointDown(t *testing.T) {
	use := ordered("2 go work, 21", "4 go await, 10", "4 go await, 11", "2 go work, 20")
	assert.Equal(t, `
main
requests Pods
| work
starts Pods
| | Pods
| | cache is filled: Pods
| | | await
| | | waits for Pods <- cache is filled: Pods
| | | step 11
| step 20 <- step 11
| reads Pods
`, sketchOf(output.Map{Things: []check.Thing{thing(check.Cache, "Pods", events("3"), events("4 go await, 10"), use)}}))
}

func TestAWaitThatProvesNothingHasNoArrow(t *testing.T) {
	pods := thing(check.Cache, "Pods", events("2"), events("3"), early("4", "4"))
	assert.NotContains(t, sketchOf(output.Map{Things: []check.Thing{pods}}), "<-")
}

func TestAMissingWaitIsNeverAheadOfTheStart(t *testing.T) {
	pods := thing(check.Cache, "Pods", events("2 go Run"), nil, early("3", "2 go Run"))
	assert.Regexp(t, `(?s)starts Pods.*\nmissing wait for Pods\nreads Pods`, sketchOf(output.Map{Things: []check.Thing{pods}}))
}

func TestCachesShareRowsAndIdleGoroutinesAreFolded(t *testing.T) {
	m := output.Map{Launches: events("5 go tick", "6 go tock", "4 go wrap", "5 go tick, 9 go deep")}
	for i, name := range []string{"A", "B", "C", "D"} {
		use := ordered(fmt.Sprintf("4 go wrap, 8 go work, %d", 20+i), "3")
		m.Things = append(m.Things, thing(check.Cache, name, events("2"), events("3"), use))
	}
	assert.Equal(t, `
main
requests A, B and 2 more
starts A, B and 2 more
| A, B and 2 more
| cache is filled: A, B and 2 more
waits for A, B and 2 more <- cache is filled: A, B and 2 more
| | work
| | reads A, B and 2 more
launches tick and tock
`, sketchOf(m))
}

func TestALargeProgramKeepsToItsCaches(t *testing.T) {
	var m output.Map
	for i := range crowd {
		launch := fmt.Sprintf("%d go start, 9", 2+i)
		m.Things = append(m.Things,
			thing(check.Cache, fmt.Sprint("cache", i), events(launch), events("30"), ordered("31", "30")),
			thing(check.State, "flag", events("20"), nil, ordered("21", "20")))
	}
	assert.Equal(t, `
main
requests cache0, cache1 and 10 more
starts cache0, cache1 and 10 more
waits for cache0, cache1 and 10 more
reads cache0, cache1 and 10 more
`, sketchOf(m))
}

func TestACommandWithoutThingsShowsItsLaunches(t *testing.T) {
	assert.Equal(t, "\nmain\nlaunches tick\n", sketchOf(output.Map{Launches: events("5 go tick")}))
}

func TestAFindingShowsOnlyItsOwnUses(t *testing.T) {
	pods := thing(check.Cache, "Pods", events("2"), nil, early("3 go a, 10", "3 go a"), early("4 go b, 20", "4 go b"))
	f := check.Finding{
		Check: check.UnsyncedRead, Subject: "Pods", Message: "too soon; wait first (unsynced-read)",
		Uses: []check.Use{{Place: pods.Uses[1].Place}},
	}
	a := newAlbum(output.Map{Things: []check.Thing{pods}, Findings: []output.Finding{{Finding: f}}})
	assert.Equal(t, `
main
requests Pods
starts Pods
| Pods
missing wait: wait first
| | b
| | reads Pods
| cache is filled: Pods
`, sketch(a.ofFinding(&a.Findings[0].Finding)))
}

func TestAnyMapGivesAChartWhoseArrowsPointDown(t *testing.T) {
	route := rapid.StringMatching(`([1-4] (go|call) [a-c], ){0,3}[1-4]( go a)?`)
	routes := rapid.SliceOfN(route, 0, 3)
	rapid.Check(t, func(t *rapid.T) {
		var m output.Map
		for i := range rapid.IntRange(1, 3).Draw(t, "things") {
			uses := []check.JudgedUse{early(route.Draw(t, "early"), route.Draw(t, "missing")), ordered(route.Draw(t, "use"), routes.Draw(t, "proof")...)}
			kind := rapid.SampledFrom([]check.ThingKind{check.Cache, check.State}).Draw(t, "kind")
			m.Things = append(m.Things, thing(kind, strconv.Itoa(i), events(routes.Draw(t, "starts")...), events(routes.Draw(t, "waits")...), uses...))
		}
		c, lanes, uses := chartOf(newAlbum(m).stories, events(routes.Draw(t, "launches")...)), 0, 0
		for i, r := range c.rows {
			if r.kind == head {
				require.Less(t, c.lanes[r.lane].parent, lanes)
				lanes++
			} else if r.kind == use {
				uses += len(r.items)
			}
			require.True(t, r.lane >= 0 && r.lane < lanes, "a row comes after the head of its lane")
			require.False(t, slices.ContainsFunc(r.after, func(from int) bool { return from >= i }))
		}
		require.Equal(t, 2*len(m.Things), uses)
	})
}

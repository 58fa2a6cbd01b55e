//go:build unix

package main

import "fmt"

// A cell names one measurement.
type cell struct{ tool, state string }

// targets holds what the standalone command may take at most, as a multiple of another tool's time in the same state.
var targets = []struct {
	cell
	limit float64
}{
	{cell{"list", "same"}, 1.5},
	{cell{"vet", "edit"}, 1},
	{cell{"vet", "cold"}, 1.0 / 30},
	{cell{"floor", "cold"}, 1},
}

// printRatios prints each ratio of which both sides were measured.
func printRatios(table map[cell]measurement) {
	fmt.Println("\n| standalone against | cache | time | CPU time | target |\n|---|---|--:|--:|--:|")
	for _, target := range targets {
		ours, measured := table[cell{"standalone", target.state}]
		theirs, compared := table[target.cell]
		if measured && compared {
			fmt.Printf("| %s | %s | %.3f× | %.3f× | %.3f× |\n", target.tool, target.state,
				ours.wall.Seconds()/theirs.wall.Seconds(), ours.cpu.Seconds()/theirs.cpu.Seconds(), target.limit)
		}
	}
}

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A verdict is what a reading of the source says of a finding. The one that counts for more is the greater.
type verdict int

const (
	unlabelled verdict = iota
	// impossible marks an order of events that cannot happen.
	impossible
	// harmless marks one that can happen, and heals.
	harmless
	// damaging marks one that can do lasting damage.
	damaging
)

var verdictNames = []string{"unlabelled", "false", "harmless", "real"}

// A label is the verdict on the findings of one check that stand at a place, or have a use there.
type label struct {
	repository, commit, check, place string
	verdict                          verdict
}

var columns = []string{"repository", "commit", "check", "place", "verdict", "reason"}

// readLabels reads every .tsv file in a folder.
func readLabels(folder string) (labels []label, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".tsv" {
			continue
		}
		more, err := readLabelFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			return nil, err
		}
		labels = append(labels, more...)
	}
	return labels, nil
}

func readLabelFile(file string) (labels []label, err error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	for i, line := range strings.Split(strings.TrimPrefix(string(text), "\ufeff"), "\n") {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		switch {
		case fields[0] == "", slices.Equal(fields, columns):
			continue
		case len(fields) != len(columns):
			return nil, fmt.Errorf("%s:%d: want these columns, with tabs between them: %s", file, i+1, strings.Join(columns, ", "))
		}
		v := verdict(slices.Index(verdictNames, fields[4]))
		if v <= unlabelled {
			return nil, fmt.Errorf("%s:%d: the verdict is %q, not real, harmless or false", file, i+1, fields[4])
		}
		labels = append(labels, label{fields[0], fields[1], fields[2], fields[3], v})
	}
	return labels, nil
}

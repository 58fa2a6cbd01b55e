// Score compares the linter's findings on real code with the labels in testdata/labels.
//
// Usage:
//
//	go run ./internal/cmd/score [-labels FOLDER] REPOSITORY@COMMIT=RUN.json...
//
// Each run is the output of "startuplint -format=json -severity=note" on that commit.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
)

func main() {
	folder := flag.String("labels", "testdata/labels", "the `folder` of the .tsv files with the labels")
	flag.Parse()
	if err := score(os.Stdout, *folder, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "score:", err)
		os.Exit(2)
	}
}

func score(out io.Writer, folder string, arguments []string) error {
	if len(arguments) == 0 {
		return errors.New("name at least one run, as REPOSITORY@COMMIT=RUN.json")
	}
	labels, err := readLabels(folder)
	if err != nil {
		return err
	}
	var total tally
	for _, argument := range arguments {
		r, err := readRun(argument)
		if err != nil {
			return err
		}
		total.add(r, labels)
	}
	return total.write(out)
}

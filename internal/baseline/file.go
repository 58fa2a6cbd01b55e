package baseline

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"text/scanner"

	"github.com/tailscale/hujson"
)

// formatVersion rises when an older release could misread the file.
const formatVersion = 2

// maxNesting is far above that of any baseline, and far below what would overflow the parser's stack.
const maxNesting = 100

// ErrEmpty is the error for a file with nothing in it, which is safe to replace but no baseline.
var ErrEmpty = errors.New("the file is empty")

var conflictMarker = regexp.MustCompile(`(?m)^<{7} `)

// Read returns the entries in a baseline file.
func Read(file string) ([]Entry, error) {
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("reading the baseline: %w; create it with -write-baseline", err)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the baseline: %w", err)
	}
	entries, err := Parse(data)
	if err != nil {
		return nil, fmt.Errorf("baseline %s: %w", file, err)
	}
	return entries, nil
}

// Format returns a baseline file: JSON with the entries sorted, and a line for each entry and each use.
func Format(entries []Entry) []byte {
	entries = slices.Clone(entries)
	for i := range entries {
		entries[i].Uses = slices.Clone(entries[i].Uses)
		slices.SortStableFunc(entries[i].Uses, compareUses)
	}
	slices.SortStableFunc(entries, compareEntries)
	lines := make([]string, len(entries))
	for i, e := range entries {
		lines[i] = formatEntry(e)
	}
	return fmt.Appendf(nil, "{\n  \"version\": %d,\n  \"findings\": %s\n}\n", formatVersion, list(lines, "  "))
}

func formatEntry(e Entry) string {
	if e.Uses == nil {
		return oneLine(e)
	}
	uses := make([]string, len(e.Uses))
	for i, use := range e.Uses {
		uses[i] = oneLine(use)
	}
	e.Uses = nil
	return strings.TrimSuffix(oneLine(e), "}") + `,"uses":` + list(uses, "    ") + "}"
}

func list(elements []string, indent string) string {
	lead := "\n  " + indent
	if len(elements) == 0 {
		lead = ""
	}
	return "[" + lead + strings.Join(elements, ","+lead) + "\n" + indent + "]"
}

func oneLine[Object Entry | Use](object Object) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(object) // Strings always encode, and a builder takes them.
	return strings.TrimSuffix(out.String(), "\n")
}

// Parse returns the entries in the content of a baseline file.
func Parse(data []byte) ([]Entry, error) {
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	switch {
	case len(bytes.TrimSpace(data)) == 0:
		return nil, ErrEmpty
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}), bytes.HasPrefix(data, []byte{0xFE, 0xFF}):
		return nil, errors.New("the file is in UTF-16; save it as UTF-8")
	case conflictMarker.Match(data):
		return nil, errors.New("the file has an unresolved merge conflict")
	case nestsTooDeeply(data):
		return nil, fmt.Errorf("brackets nest more than %d deep, so -write-baseline did not write it", maxNesting)
	}
	// Deleting the last entry by hand leaves a trailing comma. Comments and such commas become spaces.
	data = slices.Clone(data)
	if lastLine := data[bytes.LastIndexByte(data, '\n')+1:]; bytes.Contains(lastLine, []byte("//")) {
		data = append(data, '\n') // The parser wants a comment to end in a line break.
	}
	data, err := hujson.Standardize(data)
	if err != nil {
		return nil, fmt.Errorf("not valid JSON: %s", strings.TrimPrefix(err.Error(), "hujson: "))
	}
	// The version comes first, since a later one may give the rest another shape.
	var header struct{ Version *int }
	if err := json.Unmarshal(data, &header); err != nil {
		return nil, damaged(data, err)
	}
	switch {
	case header.Version == nil || *header.Version < 1:
		return nil, errors.New(`it has no valid "version", so -write-baseline did not write it`)
	case *header.Version > formatVersion:
		return nil, fmt.Errorf("format version %d is newer than this startuplint reads (%d); upgrade startuplint",
			*header.Version, formatVersion)
	}
	var body struct{ Findings []Entry }
	if err := json.Unmarshal(data, &body); err != nil {
		return nil, damaged(data, err)
	}
	if body.Findings == nil {
		return nil, errors.New(`it has no list of "findings"`)
	}
	for i, e := range body.Findings {
		if e.Package == "" || e.Check == "" {
			return nil, fmt.Errorf(`finding %d lacks its "package" or "check"`, i+1)
		}
	}
	return body.Findings, nil
}

// nestsTooDeeply reads the data as Go tokens, whose strings and comments are those of a baseline too.
func nestsTooDeeply(data []byte) bool {
	var tokens scanner.Scanner
	tokens.Init(bytes.NewReader(data))
	tokens.Mode = scanner.ScanStrings | scanner.ScanComments | scanner.SkipComments
	tokens.Error = func(*scanner.Scanner, string) {} // The parser has better words for these.
	for depth := 0; depth <= maxNesting; {
		switch tokens.Scan() {
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		case scanner.EOF:
			return false
		}
	}
	return true
}

func damaged(data []byte, err error) error {
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		where := "the top level"
		if mismatch.Field != "" {
			where = fmt.Sprintf("%q", strings.ToLower(mismatch.Field))
		}
		line := 1 + bytes.Count(data[:min(int(mismatch.Offset), len(data))], []byte("\n"))
		return fmt.Errorf("line %d: unexpected %s at %s", line, mismatch.Value, where)
	}
	return err
}

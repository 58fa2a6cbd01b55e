package baseline

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/startuplint/startuplint/internal/atomicfile"
)

// formatVersion rises when an older release could misread the file.
const formatVersion = 1

// ErrEmpty is the error for a file with nothing in it, which is safe to replace but no baseline.
var ErrEmpty = errors.New("the file is empty")

var conflictMarker = regexp.MustCompile(`(?m)^<{7} `)

// Read returns the entries in a baseline file.
func Read(file string) ([]Entry, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("reading the baseline: %w", err)
	}
	entries, err := Parse(data)
	if err != nil {
		return nil, fmt.Errorf("baseline %s: %w", file, err)
	}
	return entries, nil
}

// Write replaces a baseline file atomically.
func Write(file string, entries []Entry) error {
	if err := atomicfile.Write(file, Format(entries)); err != nil {
		return fmt.Errorf("writing the baseline: %w", err)
	}
	return nil
}

// Format returns a baseline file: JSON with the entries sorted, one a line.
func Format(entries []Entry) []byte {
	out := bytes.NewBuffer(fmt.Appendf(nil, "{\n  \"version\": %d,\n  \"findings\": [", formatVersion))
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	separator := "\n    "
	for _, e := range slices.SortedFunc(slices.Values(entries), compare) {
		out.WriteString(separator)
		_ = encoder.Encode(e) // Strings always encode, and a buffer takes them.
		out.Truncate(out.Len() - len("\n"))
		separator = ",\n    "
	}
	out.WriteString("\n  ]\n}\n")
	return out.Bytes()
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

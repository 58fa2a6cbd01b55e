package standalone

import (
	"bytes"
	"errors"
	"fmt"
	"go/format"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"github.com/startuplint/startuplint/internal/atomicfile"
	"github.com/startuplint/startuplint/internal/output"
)

// A patch is the change to one file.
type patch struct {
	before []byte
	edits  []udiff.Edit
}

// planFixes merges the fixes by file. It returns the findings that have no fix, or one that clashes with an earlier.
func planFixes(found []finding) (patches map[string]patch, unfixed []finding) {
	patches = map[string]patch{}
	for _, f := range found {
		if changed, ok := withFix(patches, f); ok {
			maps.Copy(patches, changed)
		} else {
			unfixed = append(unfixed, f)
		}
	}
	return patches, unfixed
}

// withFix returns the patches of the files that f's fix edits, with that fix added whole.
func withFix(patches map[string]patch, f finding) (changed map[string]patch, ok bool) {
	if f.Fix == nil {
		return nil, false
	}
	changed = map[string]patch{}
	for file, source := range f.edited {
		changed[file] = patch{source, slices.Clone(patches[file].edits)}
	}
	for _, e := range f.Fix.Edits {
		// Two findings may ask for the same edit.
		if p, edit := changed[e.File], (udiff.Edit{Start: e.Start, End: e.End, New: e.Text}); !slices.Contains(p.edits, edit) {
			changed[e.File] = patch{p.before, append(p.edits, edit)}
		}
	}
	for _, p := range changed {
		if _, err := p.after(); err != nil {
			return nil, false
		}
	}
	return changed, true
}

// after returns the edited file, formatted. It fails if edits overlap or the result does not parse.
func (p patch) after() ([]byte, error) {
	edited, err := udiff.ApplyBytes(p.before, p.edits)
	if err != nil {
		return nil, err
	}
	formatted, err := format.Source(edited)
	if err != nil {
		return nil, err
	}
	// Formatting drops carriage returns, which would make every line of such a file a changed one.
	if first, _, _ := bytes.Cut(p.before, []byte("\n")); bytes.HasSuffix(first, []byte("\r")) {
		formatted = bytes.ReplaceAll(formatted, []byte("\n"), []byte("\r\n"))
	}
	return formatted, nil
}

func (p patch) apply(file string) error {
	after, err := p.after()
	if err != nil {
		return err
	}
	current, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	if !bytes.Equal(current, p.before) {
		return errors.New("it changed during the run")
	}
	return atomicfile.Write(file, after)
}

// applyFixes edits the files, and leaves in s the findings that remain.
func (c Command) applyFixes(o options, s *survey) {
	patches, unfixed := planFixes(s.found)
	failed := false
	for _, file := range slices.Sorted(maps.Keys(patches)) {
		if err := patches[file].apply(file); err != nil {
			s.errors = append(s.errors, fmt.Sprintf("%s was not fixed: %v", output.Relative(o.dir, file), err))
			failed = true
		} else {
			c.say("fixed %s", output.Relative(o.dir, file))
		}
	}
	if !failed {
		s.found = unfixed
	}
}

// unified returns a patch that `git apply` and `patch -p1` take.
func unified(dir string, patches map[string]patch) (text string, _ error) {
	for _, file := range slices.Sorted(maps.Keys(patches)) {
		after, err := patches[file].after()
		if err != nil {
			return "", err
		}
		name := filepath.ToSlash(output.Relative(dir, file))
		text += udiff.Unified("a/"+name, "b/"+name, string(patches[file].before), string(after))
	}
	return text, nil
}

func (c Command) printFixes(o options, s *survey) error {
	patches, unfixed := planFixes(s.found)
	text, err := unified(o.dir, patches)
	if err != nil {
		return err
	}
	if _, err := io.WriteString(c.Stdout, text); err != nil {
		return err
	}
	if len(unfixed) > 0 {
		c.say("%s no automatic fix; run without -diff for the details", count(len(unfixed), "finding has", "findings have"))
	}
	return nil
}

package standalone

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/output"
	"github.com/startuplint/startuplint/internal/picture"
)

// mapFormats holds the values of map's -format.
var mapFormats = map[string]output.MapFormat{
	formatText: output.MapText,
	formatJSON: output.MapJSON,
	"html":     picture.HTML,
	"mermaid":  picture.Mermaid,
}

func (c Command) printMap(ctx context.Context, o options) (Status, error) {
	if o.choice.Severity == "" {
		o.choice.Severity = check.Note.String()
	}
	s, err := c.survey(ctx, o)
	if err != nil {
		return Failed, err
	}
	s.dropHidden()
	m := s.mapIn(o.dir)
	m.Style = c.style(o)
	m.Style.Detail = o.verbose
	if all := len(m.Things); o.only != "" {
		if m = narrowed(m, o.only); len(m.Things) == 0 {
			c.say("-only: no name or package contains %q, among %s", o.only, count(all, "thing", "things"))
		}
	}
	err = mapFormats[o.format](c.Stdout, m)
	for _, message := range s.errors {
		c.say("%s", message)
	}
	if len(s.errors) > 0 {
		return Failed, err
	}
	return Clean, err
}

func (s *survey) mapIn(dir string) output.Map {
	m := output.Map{
		Things: s.things(), Launches: s.launches(), Gaps: s.gaps(), Findings: s.findings(), Patches: map[string]string{},
		Errors: s.errors, Dir: dir, Title: s.title(dir), Version: version(), Source: sourceReader(),
	}
	for _, f := range s.found {
		patches, _ := planFixes([]finding{f})
		m.Patches[f.Fingerprint], _ = unified(dir, patches) // A fix that does not apply is not planned.
	}
	return m
}

// title returns the import path that the named packages have in common, or else the name of the folder.
func (s *survey) title(dir string) string {
	common := ""
	for _, p := range s.graph.Packages {
		if p.Named && common == "" {
			common = p.Path
		}
		for p.Named && common != "." && common != "/" && !strings.HasPrefix(p.Path+"/", common+"/") {
			common = path.Dir(common)
		}
	}
	if len(common) <= len(".") {
		return filepath.Base(dir)
	}
	return common
}

// narrowed keeps the things whose name or package contains the text, and the findings about those.
func narrowed(m output.Map, text string) output.Map {
	m.Things = slices.DeleteFunc(m.Things, func(t check.Thing) bool {
		return !strings.Contains(strings.ToLower(t.Name+"\n"+t.Package), strings.ToLower(text))
	})
	m.Findings = slices.DeleteFunc(m.Findings, func(f output.Finding) bool {
		return !slices.ContainsFunc(m.Things, func(t check.Thing) bool { return len(t.SpoiledBy(&f.Finding)) > 0 })
	})
	m.Launches = nil
	return m
}

// sourceReader returns a function that reads each file once.
func sourceReader() func(file string) []byte {
	contents := map[string][]byte{}
	return func(file string) []byte {
		if _, read := contents[file]; !read {
			contents[file], _ = os.ReadFile(file) // Only the quoted lines are lost.
		}
		return contents[file]
	}
}

package standalone

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/output"
)

// mapFormats holds the values of map's -format.
var mapFormats = map[string]output.MapFormat{
	formatText: output.MapText,
	formatJSON: output.MapJSON,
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
	m := output.Map{
		Things: s.things(), Gaps: s.gaps(), Findings: s.findings(), Errors: s.errors,
		Dir: o.dir, Version: version(), Style: c.style(o), Source: sourceReader(),
	}
	m.Style.Detail = o.verbose
	if all := len(m.Things); o.only != "" {
		m.Things = slices.DeleteFunc(m.Things, func(t check.Thing) bool { return !matches(t, o.only) })
		if len(m.Things) == 0 {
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

func matches(t check.Thing, text string) bool {
	return strings.Contains(strings.ToLower(t.Name+"\n"+t.Package), strings.ToLower(text))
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

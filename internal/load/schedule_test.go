package load

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOneProgramIsReleasedBeforeTheNextIsBegun(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var packages []*Package
	add := func(path string, imports ...*Package) *Package {
		p := &Package{Path: path, imports: map[string]*Package{}}
		for _, imported := range imports {
			p.imports[imported.Path] = imported
		}
		packages = append(packages, p)
		return p
	}
	add("first", add("first/lib"))
	add("second", add("second/lib"))
	var events []string
	schedule(t.Context(), packages,
		func(p *Package) { events = append(events, "work "+p.Path) },
		func(p *Package) { events = append(events, "release "+p.Path) })
	assert.Equal(t, []string{
		"work first/lib", "work first", "release first/lib", "release first",
		"work second/lib", "work second", "release second/lib", "release second",
	}, events)
}

package informersync

import (
	"fmt"
	"slices"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// wordings gives, for each remedy, what goes wrong on the line to edit, the edit there, and the edit as it is told from
// another package.
var wordings = map[caches.Remedy]struct{ wrong, edit, remote string }{
	caches.ExtendWait:       {"this wait leaves out %s", "add the missing HasSynced", "add the missing HasSynced to the wait"},
	caches.InsertWait:       {"nothing waits for %s before this", "wait for HasSynced first", "wait for HasSynced first"},
	caches.MoveWait:         {"the wait for %s comes only after this", "move the wait up", "move the wait up"},
	caches.StartFirst:       {"this comes before the start of %s", "start and wait first", "start and wait first"},
	caches.DelayHandler:     {"this handler runs before %s can have synced", "add it after the wait", "add the handler after the wait"},
	caches.WaitAfterRequest: {"this returns %s before it has synced", "let it block, or wait for HasSynced here", "let GetInformer block"},
	caches.WaitAfterStart:   {"nothing waits for %s after this start", "wait for HasSynced here", "wait for HasSynced after the start"},
}

// wording gives the message for an early read, on a line that the named informers share.
func wording(c *judged, u use, names ...string) string {
	words, reader := wordings[u.cause.Remedy], readerOf(u.Path)
	switch stored, _ := c.StoredSync(u.cause.Step); {
	case c.Reflector:
		words.edit = "use an informer and wait for its HasSynced"
		words.remote = words.edit
	case c.MayHang(u.cause):
		words.edit = "wait for HasSynced if it has been started"
		words.remote = words.edit
	case stored != nil && len(names) == 1:
		words.edit, words.remote = "add "+stored.Name, "add "+stored.Name+" to the wait"
	}
	tell := func(informers string) string {
		if report.IsOwn(c.Graph.World, u.cause.Step) {
			return fmt.Sprintf(words.wrong+", so %s can %s; %s", informers, reader, u.harm.Does, words.edit)
		}
		in := func(function string) string {
			return fmt.Sprintf("%s can read %s too early, and %s; in %s, %s", reader, informers, u.harm.Does, function, words.remote)
		}
		return report.Fit(check.UnsyncedRead, in(u.cause.Func().QualifiedName()), in(u.cause.Func().ShortName()))
	}
	if len(names) == 1 {
		return tell(caches.Title(c.Informer))
	}
	counted := tell(fmt.Sprintf("%d informers", len(names)))
	if slices.Contains(names, "") {
		return counted
	}
	return report.Fit(check.UnsyncedRead, tell("the "+report.List(names)+" informers"), counted)
}

// readerOf names the function that reads. A wrapper with the name of the lister's own method tells a user nothing.
func readerOf(read *world.Path) string {
	for _, step := range read.Local().Reversed() {
		if name := step.Func().ShortName(); !known.IsReadMethod(name) {
			return name
		}
	}
	return read.Step.Func().ShortName()
}

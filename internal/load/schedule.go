package load

import (
	"context"
	"runtime"
	"slices"
	"sync"
)

// schedule calls work for each package after its imports, on all cores, and release once the package and its direct
// importers are done. It starts nothing after ctx has ended.
//
// Of the packages that are ready it takes the first listed. The list is in depth-first order, so one program is
// finished, and can be released, before the next is begun.
func schedule(ctx context.Context, packages []*Package, work, release func(*Package)) {
	q := newQueue(packages)
	jobs, finished := make(chan int), make(chan int)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer close(jobs)
	cores := runtime.GOMAXPROCS(0)
	for range cores {
		workers.Go(func() {
			for i := range jobs {
				work(packages[i])
				finished <- i
			}
		})
	}
	for running := 0; ; running-- {
		for ; running < cores && len(q.ready) > 0 && ctx.Err() == nil; running++ {
			jobs <- q.ready[0]
			q.ready = q.ready[1:]
		}
		if running == 0 {
			return
		}
		for _, unwanted := range q.finish(<-finished) {
			release(packages[unwanted])
		}
	}
}

// A queue knows packages by their place in the list.
type queue struct {
	nodes []node
	// ready is sorted.
	ready []int
}

type node struct {
	imports, importers []int
	// awaited counts its unfinished imports, and wanted itself and its importers while they are unfinished.
	awaited, wanted int
}

func newQueue(packages []*Package) *queue {
	q := &queue{nodes: make([]node, len(packages))}
	places := make(map[*Package]int, len(packages))
	for i, p := range packages {
		places[p] = i
		n := &q.nodes[i]
		for imported := range p.Imports() {
			other := &q.nodes[places[imported]]
			n.imports, other.importers = append(n.imports, places[imported]), append(other.importers, i)
			other.wanted++
		}
		if n.awaited, n.wanted = len(n.imports), 1; n.awaited == 0 {
			q.ready = append(q.ready, i)
		}
	}
	return q
}

// finish returns the packages that nothing wants any longer.
func (q *queue) finish(i int) (unwanted []int) {
	for _, importer := range q.nodes[i].importers {
		if q.nodes[importer].awaited--; q.nodes[importer].awaited == 0 {
			at, _ := slices.BinarySearch(q.ready, importer)
			q.ready = slices.Insert(q.ready, at, importer)
		}
	}
	for _, used := range append(q.nodes[i].imports, i) {
		if q.nodes[used].wanted--; q.nodes[used].wanted == 0 {
			unwanted = append(unwanted, used)
		}
	}
	return unwanted
}

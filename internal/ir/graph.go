package ir

import (
	"slices"
	"sync"
)

// A graph answers questions about a function's control flow. It is built on first use.
type graph struct {
	// reach[a] holds the blocks that can run after block a.
	reach []bitset
	// dominator and postDominator hold each block's immediate one. The root's is itself; len(Blocks) is the exit.
	dominator, postDominator []int32
	subtrees                 []subtree
	uses                     uses
	returns                  []Ref
	stores                   map[Ref][]Ref
	conditions               byBlock[[]Ref]
	// loops holds each loop under its head.
	loops byBlock[Loop]
}

func (f *Func) flow() *graph {
	f.graphOnce.Do(func() {
		f.graph = &graph{reach: reachability(f.Blocks)}
		f.graph.dominator = dominators(len(f.Blocks), 0, func(b int32) []int32 { return f.Blocks[b].Succs })
		f.graph.postDominator, f.graph.subtrees = f.postDominators(), subtreesOf(f.graph.dominator)
		f.graph.uses, f.graph.returns, f.graph.stores = usesOf(f), returnsOf(f), storesOf(f)
	})
	return f.graph
}

func reachability(blocks []Block) []bitset {
	words := len(blocks)/64 + 1
	memory := make(bitset, words*len(blocks))
	reach := make([]bitset, len(blocks))
	for i := range reach {
		reach[i] = memory[i*words : (i+1)*words]
	}
	for changed := true; changed; {
		changed = false
		for from, block := range slices.Backward(blocks) {
			for _, to := range block.Succs {
				reach[from].add(to)
				for w, bits := range reach[to] {
					changed = changed || bits&^reach[from][w] != 0
					reach[from][w] |= bits
				}
			}
		}
	}
	return reach
}

// postDominators treats the head of each endless loop as an exit, so that branches inside it have somewhere to meet.
func (f *Func) postDominators() []int32 {
	exit := int32(len(f.Blocks))
	var exits []int32
	leaves := func(b int32) bool {
		return slices.ContainsFunc(exits, func(e int32) bool { return f.graph.reach[b].has(e) })
	}
	for b, block := range f.Blocks {
		if len(block.Succs) == 0 {
			exits = append(exits, int32(b))
		}
	}
	for b := range exit {
		if f.graph.reach[b].has(b) && !leaves(b) {
			exits = append(exits, b)
		}
	}
	return dominators(len(f.Blocks)+1, exit, func(b int32) []int32 {
		if b == exit {
			return exits
		}
		return f.Blocks[b].Preds
	})
}

// dominators finds immediate dominators by iterating to a fixed point in reverse postorder.
// A node that the root does not reach gets the root.
func dominators(nodes int, root int32, next func(int32) []int32) []int32 {
	rank := make([]int, nodes)
	preds := make([][]int32, nodes)
	var order []int32
	var visit func(int32)
	visit = func(n int32) {
		rank[n] = -1
		for _, m := range next(n) {
			preds[m] = append(preds[m], n)
			if rank[m] == 0 {
				visit(m)
			}
		}
		order = append(order, n)
		rank[n] = len(order)
	}
	visit(root)
	parent := slices.Repeat([]int32{-1}, nodes)
	parent[root] = root
	meet := func(a, b int32) int32 {
		for a != b {
			if rank[a] < rank[b] {
				a = parent[a]
			} else {
				b = parent[b]
			}
		}
		return a
	}
	for changed := true; changed; {
		changed = false
		for _, n := range slices.Backward(order[:len(order)-1]) {
			best := int32(-1)
			for _, p := range preds[n] {
				if parent[p] >= 0 && best < 0 {
					best = p
				} else if parent[p] >= 0 {
					best = meet(p, best)
				}
			}
			changed = changed || parent[n] != best
			parent[n] = best
		}
	}
	for n := range parent {
		if parent[n] < 0 {
			parent[n] = root
		}
	}
	return parent
}

func (f *Func) blockDominates(a, b int32) bool {
	subtrees := f.flow().subtrees
	return subtrees[a].first <= subtrees[b].first && subtrees[b].first < subtrees[a].end
}

// A subtree is the range of places that a block and those which it dominates have in a walk of the dominator tree.
type subtree struct{ first, end int32 }

// subtreesOf relies on each block's coming after its dominator.
func subtreesOf(dominator []int32) []subtree {
	sizes := slices.Repeat([]int32{1}, len(dominator))
	for b := len(dominator) - 1; b > 0; b-- {
		sizes[dominator[b]] += sizes[b]
	}
	subtrees, free := make([]subtree, len(dominator)), make([]int32, len(dominator))
	for b, parent := range dominator {
		first := free[parent]
		free[parent] += sizes[b]
		subtrees[b], free[b] = subtree{first, first + sizes[b]}, first+1
	}
	return subtrees
}

// Dominates reports whether every path to b runs a first.
func (f *Func) Dominates(a, b Ref) bool {
	if f.Ops[a].Block == f.Ops[b].Block {
		return a < b
	}
	return f.blockDominates(f.Ops[a].Block, f.Ops[b].Block)
}

// Precedes reports whether a can run before the first run of b.
func (f *Func) Precedes(a, b Ref) bool {
	from, to := f.Ops[a].Block, f.Ops[b].Block
	if from == to {
		return a < b
	}
	return f.flow().reach[from].has(to) && !f.blockDominates(to, from)
}

// InLoop reports whether the operation can run again in the same call.
func (f *Func) InLoop(op Ref) bool {
	block := f.Ops[op].Block
	return f.flow().reach[block].has(block)
}

// controlled calls visit for each block that runs only because the branch went the given way.
func (f *Func) controlled(branch, way int32, visit func(block int32)) {
	meeting := f.flow().postDominator[branch]
	seen := make(bitset, len(f.Blocks)/64+1)
	for work := []int32{way}; len(work) > 0; work = work[1:] {
		if b := work[0]; b != meeting && b != branch && !seen.has(b) {
			seen.add(b)
			visit(b)
			for _, next := range f.Blocks[b].Succs {
				// The next turn of an enclosing loop is not this branch's doing.
				if next > branch || !f.blockDominates(next, branch) {
					work = append(work, next)
				}
			}
		}
	}
}

// Conditions returns the conditions of the branches that decide whether the operation runs.
func (f *Func) Conditions(op Ref) []Ref {
	block := f.Ops[op].Block
	return slices.Clone(f.flow().conditions.of(block, f.conditionsOf))
}

func (f *Func) conditionsOf(target int32) (conditions []Ref) {
	for b, block := range f.Blocks {
		controls := false
		if block.Cond != None && f.flow().reach[b].has(target) {
			for _, way := range block.Succs {
				f.controlled(int32(b), way, func(c int32) { controls = controls || c == target })
			}
		}
		if controls {
			conditions = append(conditions, block.Cond)
		}
	}
	return conditions
}

// byBlock keeps one answer for each block that has been asked about. The analyses of several packages share it.
type byBlock[T []Ref | Loop] struct{ answers sync.Map }

func (c *byBlock[T]) of(block int32, answer func(int32) T) T {
	kept, ok := c.answers.Load(block)
	if !ok {
		kept, _ = c.answers.LoadOrStore(block, answer(block))
	}
	return kept.(T)
}

package ir

import (
	"slices"
)

// A graph answers questions about a function's control flow. It is built on first use.
type graph struct {
	// reach[a] holds the blocks that can run after block a.
	reach []bitset
	// dominator and postDominator hold each block's immediate one. The root's is itself; len(Blocks) is the exit.
	dominator, postDominator []int32
	uses                     uses
	returns                  []Ref
}

func (f *Func) flow() *graph {
	f.graphOnce.Do(func() {
		f.graph = &graph{reach: reachability(f.Blocks)}
		f.graph.dominator = dominators(len(f.Blocks), 0, func(b int32) []int32 { return f.Blocks[b].Succs })
		f.graph.postDominator = f.postDominators()
		f.graph.uses, f.graph.returns = usesOf(f), returnsOf(f)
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
	dominator := f.flow().dominator
	for b > a {
		b = dominator[b]
	}
	return a == b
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

// A Loop is the set of blocks of one loop.
type Loop struct {
	fn     *Func
	blocks map[int32]bool
}

// LoopAround returns the innermost loop that holds the operation.
func (f *Func) LoopAround(op Ref) (Loop, bool) {
	if !f.InLoop(op) {
		return Loop{}, false
	}
	for head := f.Ops[op].Block; ; head = f.flow().dominator[head] {
		loop := Loop{f, map[int32]bool{head: true}}
		work := slices.DeleteFunc(slices.Clone(f.Blocks[head].Preds), func(p int32) bool { return !f.blockDominates(head, p) })
		isHead := len(work) > 0
		for ; len(work) > 0; work = work[1:] {
			if !loop.blocks[work[0]] {
				loop.blocks[work[0]] = true
				work = append(work, f.Blocks[work[0]].Preds...)
			}
		}
		if isHead && loop.Holds(op) {
			return loop, true
		}
		if head == 0 {
			return Loop{}, false
		}
	}
}

// Holds reports whether the operation is inside the loop.
func (l Loop) Holds(op Ref) bool { return l.blocks[l.fn.Ops[op].Block] }

// Exits returns the conditions of the branches that leave the loop. An exit through a select case has none.
func (l Loop) Exits() []Ref {
	var conditions []Ref
	for b, block := range l.fn.Blocks {
		if l.blocks[int32(b)] && block.Cond != None && slices.ContainsFunc(block.Succs, func(s int32) bool { return !l.blocks[s] }) {
			conditions = append(conditions, block.Cond)
		}
	}
	return conditions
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

package ir

import "math/bits"

// A bitset is a set of blocks or of operations.
type bitset []uint64

// allocate gives each set room for n members, in one piece of memory.
func allocate(n int, sets ...*bitset) {
	words := n/64 + 1
	memory := make(bitset, words*len(sets))
	for i, set := range sets {
		*set = memory[i*words : (i+1)*words]
	}
}

func (s bitset) has(i int32) bool { return s[i>>6]&(1<<(i&63)) != 0 }

func (s bitset) add(i int32) { s[i>>6] |= 1 << (i & 63) }

func (s bitset) remove(i int32) { s[i>>6] &^= 1 << (i & 63) }

// next returns the least member from i on, or -1.
func (s bitset) next(i int32) int32 {
	for ; int(i>>6) < len(s); i = i&^63 + 64 {
		if rest := s[i>>6] >> (i & 63); rest != 0 {
			return i + int32(bits.TrailingZeros64(rest))
		}
	}
	return -1
}

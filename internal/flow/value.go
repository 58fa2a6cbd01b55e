package flow

import (
	"maps"
	"slices"
	"strconv"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// A Value compares what an operation gives in two runs: the early one, in which a read comes too soon, and the late
// one, in which it gets the true answer. A pointer stands for what it points to.
type Value struct {
	// Differs marks a value that follows from the answer as a whole.
	Differs bool
	// Early and Late are its truth in each run.
	Early, Late ir.Truth
	// Complains marks an error that only the early run has, or something made from nothing but that error.
	Complains bool
	// NotFound marks a complaint that says that an object does not exist.
	NotFound bool
	// NilMap marks a map that the early run has not made, and that is not just empty.
	NilMap bool
	// Fields holds the parts that differ, of a struct that does not differ as a whole.
	Fields map[string]Value
}

// The usual answers.
var (
	// Lacking is empty, nil or false in the early run only.
	Lacking = Value{Differs: true, Early: ir.IsZero, Late: ir.NonZero}
	// Failing is an error in the early run only.
	Failing = Value{Differs: true, Early: ir.NonZero, Late: ir.IsZero, Complains: true}
	// NotFound is the error of a lookup that misses in the early run only.
	NotFound = Value{Differs: true, Early: ir.NonZero, Late: ir.IsZero, Complains: true, NotFound: true}
)

// Unset returns the results of a read of a variable that has its first value.
func Unset(read *world.Step, first ir.Truth) []Value {
	value := Value{Differs: true, Early: first, Late: first.Not()}
	op := read.Op()
	value.Complains = op.Class == ir.Error && first == ir.NonZero
	value.NilMap = op.Class == ir.Map && first == ir.IsZero && read.Object != nil && !read.Object.Empty
	if op.Has(ir.Tuple) {
		// A sync.Map returns the value, and whether it has one.
		return []Value{value, value}
	}
	return []Value{value}
}

// Tainted reports whether the value, or a part of it, follows from the answer.
func (v Value) Tainted() bool { return v.Differs || len(v.Fields) > 0 }

// Fails reports whether the value is an error in the early run only.
func (v Value) Fails() bool { return v.Complains && v.Early != ir.IsZero }

func (v Value) equals(other Value) bool {
	return v.Differs == other.Differs && v.Early == other.Early && v.Late == other.Late && v.Complains == other.Complains &&
		v.NotFound == other.NotFound && v.NilMap == other.NilMap && maps.EqualFunc(v.Fields, other.Fields, Value.equals)
}

// appendKey spells the value for a cache.
func (v Value) appendKey(key []byte) []byte {
	key = append(key, byte(v.Early), byte(v.Late))
	for _, flag := range [...]bool{v.Differs, v.Complains, v.NotFound, v.NilMap} {
		key = strconv.AppendBool(key, flag)
	}
	if len(v.Fields) > 0 {
		for _, name := range slices.Sorted(maps.Keys(v.Fields)) {
			key = v.Fields[name].appendKey(append(append(key, name...), '{'))
		}
	}
	return append(key, '}')
}

// join returns what is known of a value that may be either.
func (v Value) join(other Value) Value {
	joined := Value{Differs: v.Differs || other.Differs, Early: agreed(v.Early, other.Early), Late: agreed(v.Late, other.Late)}
	joined.Complains = complainsOnly(v, other)
	joined.NotFound = v.NotFound || other.NotFound
	if !joined.Differs && len(v.Fields)+len(other.Fields) > 0 {
		joined.Fields = map[string]Value{}
		maps.Copy(joined.Fields, v.Fields)
		maps.Copy(joined.Fields, other.Fields)
	}
	return joined
}

func agreed(a, b ir.Truth) ir.Truth {
	if a != b {
		return ir.Unknown
	}
	return a
}

// complainsOnly reports whether some of the values are tainted, and all of those by the error alone.
func complainsOnly(values ...Value) bool {
	return slices.ContainsFunc(values, Value.Tainted) && !slices.ContainsFunc(values, Value.Misleads)
}

// Misleads reports whether the value holds something that passes for data, and not just the news of a failure.
func (v Value) Misleads() bool {
	if v.Differs {
		return !v.Complains
	}
	for _, field := range v.Fields {
		if field.Misleads() {
			return true
		}
	}
	return false
}

// mixed returns a value of which nothing is known but that it is made from the operands.
func mixed(operands ...Value) Value {
	if !slices.ContainsFunc(operands, Value.Tainted) {
		return Value{}
	}
	notFound := slices.ContainsFunc(operands, func(v Value) bool { return v.NotFound })
	return Value{Differs: true, Complains: complainsOnly(operands...), NotFound: notFound}
}

// field returns one field of a struct.
func (v Value) field(name string) Value {
	if !v.Differs {
		return v.Fields[name]
	}
	return v.part()
}

// part returns something inside the value, which is lacking if the whole is.
func (v Value) part() Value {
	part := mixed(v)
	if v.Differs && v.Early == ir.IsZero {
		part.Early = ir.IsZero
	}
	return part
}

// maxNesting bounds the fields within fields that a value tells apart.
const maxNesting = 4

// changed returns the value with the part at a path of fields replaced.
func (v Value) changed(path []string, change func(old Value) Value) Value {
	switch {
	case len(path) == 0:
		return change(v)
	case v.Differs && v.Early == ir.IsZero:
		return mixed(v)
	case v.Differs:
		return v
	}
	part := v.Fields[path[0]].changed(path[1:], change)
	if !part.Tainted() {
		return v
	}
	fields := map[string]Value{}
	maps.Copy(fields, v.Fields)
	fields[path[0]] = part
	v.Fields = fields
	return v
}

// computed applies a formula to its operands, of which at least one is tainted.
func computed(formula known.Formula, class ir.Class, operands []Value) Value {
	result, first := mixed(operands...), operands[slices.IndexFunc(operands, Value.Tainted)]
	switch formula {
	case known.Same:
		result.Early, result.Late = first.Early, first.Late
	case known.Not:
		result.Early, result.Late = first.Early.Not(), first.Late.Not()
	case known.Failure:
		result.Early, result.Late, result.Complains = ir.NonZero, ir.NonZero, true
	case known.ZeroOnly:
		result.Early, result.Late = zeroOnly(operands[0].Early), zeroOnly(operands[0].Late)
	case known.Absent:
		result.Early, result.Late = ir.IsZero, ir.IsZero
		if first.NotFound {
			result.Early = first.Early
		}
	case known.Greater, known.Minus:
		result.Early, result.Late = exceeds(operands[0], operands[len(operands)-1])
	case known.Sum:
		result.Early, result.Late = sum(operands[0].Early, operands[1].Early), sum(operands[0].Late, operands[1].Late)
	case known.Less:
		result.Early, result.Late = exceeds(operands[len(operands)-1], operands[0])
	case known.Mixed:
		if result.Complains && (class == ir.Error || class == ir.Interface) {
			// It wraps or gathers errors.
			result.Early, result.Late = ir.NonZero, ir.IsZero
		}
	}
	if class == ir.Bool {
		// A verdict on the error, such as "it is gone", is data.
		result.Complains, result.NotFound = false, false
	}
	return result
}

func sum(a, b ir.Truth) ir.Truth {
	if a == ir.NonZero || b == ir.NonZero {
		return ir.NonZero
	}
	return agreed(a, b)
}

func zeroOnly(truth ir.Truth) ir.Truth {
	if truth == ir.IsZero {
		return truth
	}
	return ir.Unknown
}

// exceeds compares two numbers or times. What the early answer makes zero is the smaller, and what it makes non-zero,
// such as the age of the zero time, is the greater.
func exceeds(a, b Value) (early, late ir.Truth) {
	switch {
	case a.Differs && a.Early == ir.IsZero:
		early = ir.IsZero
	case b.Differs && b.Early == ir.IsZero:
		early = ir.NonZero
	case a.Differs && !b.Differs:
		early = a.Early
	}
	if !b.Differs && b.Late == ir.IsZero {
		late = a.Late
	}
	return early, late
}

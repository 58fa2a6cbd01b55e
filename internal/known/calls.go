package known

import (
	"regexp"
	"slices"
	"strings"
)

// calls gives the role of each library function ("path.Func") and method ("path.Type.Method"). Paths carry no major
// version. To teach the linter a library, add its rows and list the library in modelledLibraries.
var calls = table(slices.Concat(generalCalls, informerCalls, serverCalls, effectCalls))

// generalCalls lists the calls that wait, repeat, synchronize or pass values on.
var generalCalls = []row[Role]{
	{Exit, "os", "Exit"},
	{Exit, "runtime", "Goexit"},
	{Exit, "syscall", "Exit"},
	{Alias, "context", "Context.Done"},
	{Alias, "slices", "Clone Values All Backward Collect Clip Grow Compact Insert Delete AppendSeq"},
	{Alias, "maps", "Clone Values All Collect"},
	{Alias, waitPkg, "ContextForChannel ConditionFunc.WithContext"},
	{Deadline, "context", "WithTimeout WithDeadline WithTimeoutCause WithDeadlineCause"},
	{Inert, "context", "Background TODO WithoutCancel Cause Context.Err Context.Deadline"},

	{Repeat, waitPkg, `Forever Until UntilWithContext NonSlidingUntil NonSlidingUntilWithContext JitterUntil
		JitterUntilWithContext BackoffUntil BackoffUntilWithContext`},
	{Once, "sync", "Once.Do"},
	{OnceFunc, "sync", "OnceFunc OnceValue OnceValues"},

	{Poll, waitPkg, `Poll PollWithContext PollUntil PollUntilWithContext PollInfinite PollInfiniteWithContext
		PollImmediate PollImmediateWithContext PollImmediateUntil PollImmediateUntilWithContext PollImmediateInfinite
		PollImmediateInfiniteWithContext PollUntilContextCancel PollUntilContextTimeout ExponentialBackoff
		ExponentialBackoffWithContext WaitFor WaitForWithContext DelayFunc.Until`},
	{Poll, "github.com/cenkalti/backoff", "Retry RetryNotify RetryWithData RetryNotifyWithData RetryNotifyWithTimer"},
	{Poll, "github.com/avast/retry-go", "Do DoWithData Retrier.Do"},
	{Poll, "github.com/sethvargo/go-retry", "Do DoValue Constant Exponential Fibonacci"},
	{Retry, "k8s.io/client-go/util/retry", "RetryOnConflict OnError"},
	{Sleep, "time", "Sleep"},
	{Sleep, "k8s.io/utils/clock", "Clock.Sleep RealClock.Sleep"},
	{Timer, "time", "After Tick NewTimer NewTicker"},
	{Signal, "sync", "WaitGroup.Done Cond.Signal Cond.Broadcast"},
	{Join, "sync", "WaitGroup.Wait Cond.Wait"},
	{Join, "golang.org/x/sync/errgroup", "Group.Wait"},
	{Join, waitPkg, "Group.Wait"},
	{Lock, "sync", "Mutex.Lock RWMutex.Lock RWMutex.RLock Locker.Lock"},
	{Unlock, "sync", "Mutex.Unlock RWMutex.Unlock RWMutex.RUnlock Locker.Unlock"},
	{Inert, "sync", "WaitGroup.Add NewCond Mutex.TryLock"},
	{Load, "sync", "Map.Load Map.Range"},
	{Update, "sync", "Map.Store Map.LoadOrStore Map.Delete Map.LoadAndDelete Map.Swap"},
}

// formulas describes the inert calls whose result follows from their operands.
var formulas = table([]row[Formula]{
	{Failure, "errors", "New"},
	{Failure, "fmt", "Errorf"},
	{Failure, "github.com/pkg/errors", "New Errorf"},
	{Failure, "google.golang.org/grpc/status", "Error Errorf"},
	{Failure, apiErrorsPkg, "NewNotFound NewServiceUnavailable NewInternalError NewBadRequest NewForbidden"},
	{Same, "github.com/pkg/errors", "Wrap Wrapf WithStack WithMessage WithMessagef"},
	{Same, "github.com/sethvargo/go-retry", "RetryableError"},
	{Same, "time", "Unix UnixMilli UnixMicro Time.Add Time.UTC Duration.Seconds"},
	{Not, "time", "Time.IsZero"},
	{Greater, "time", "Time.After"},
	{Less, "time", "Time.Before"},
	{Minus, "time", "Time.Sub"},
	{Not, "time", "Since"},
	{Not, "k8s.io/utils/clock", "PassiveClock.Since"},
	{ZeroOnly, "errors", "Is As"},
	{ZeroOnly, "slices", "Contains Index"},
	{Same, "slices", "Sorted"},
	{Same, "maps", "Keys"},
	{Minus, setsPkg, "Set.Difference String.Difference"},
	{ZeroOnly, setsPkg, "Set.Has Set.HasAny Set.Intersection String.Has String.HasAny String.Intersection"},
	{Same, setsPkg, "New NewString List KeySet Set.Len Set.UnsortedList Set.Clone String.Len String.List String.UnsortedList"},
	{Absent, apiErrorsPkg, "IsNotFound"},
	{Mixed, cachePkg, "SyncResult.AsError"},
})

const (
	queuePkg      = "k8s.io/client-go/util/workqueue"
	apiServerPkg  = "k8s.io/apiserver/pkg/server"
	apiErrorsPkg  = "k8s.io/apimachinery/pkg/api/errors"
	prometheusPkg = "github.com/prometheus/client_golang/prometheus"
)

// loggers write only to logs. Their Fatal, Exit and Panic functions never return.
var loggers = setOf(`log k8s.io/klog github.com/golang/glog github.com/go-logr github.com/sirupsen/logrus
	go.uber.org/zap github.com/go-kit/log github.com/go-kit/kit/log github.com/rs/zerolog github.com/containerd/log
	k8s.io/apimachinery/pkg/util/runtime sigs.k8s.io/controller-runtime/pkg/log knative.dev/pkg/logging`)

// pure packages compute values, or feed metrics and traces. None keeps an argument or calls back later.
var pure = setOf(`errors fmt strings strconv bytes math time unicode path regexp sort slices maps cmp
	github.com/pkg/errors k8s.io/api k8s.io/apimachinery/pkg/api k8s.io/apimachinery/pkg/apis
	k8s.io/apimachinery/pkg/labels k8s.io/apimachinery/pkg/fields k8s.io/apimachinery/pkg/types
	k8s.io/apimachinery/pkg/runtime/schema k8s.io/apimachinery/pkg/util/errors k8s.io/apimachinery/pkg/util/validation
	k8s.io/utils/clock k8s.io/utils/ptr k8s.io/utils/trace k8s.io/component-base/metrics k8s.io/component-base/featuregate
	k8s.io/client-go/tools/record go.opentelemetry.io/otel go.opentelemetry.io/contrib/instrumentation
	github.com/opentracing ` + prometheusPkg)

var (
	fatalName    = regexp.MustCompile(`^(Fatal|Exit|Panic|FlushAndExit)(f|ln|w|S|Depth|fDepth)?$`)
	majorVersion = regexp.MustCompile(`/v([2-9]|[1-9][0-9])(/|$)`)
)

// Lookup returns what a call to the member ("Func" or "Type.Method") of a package does. The formula is meaningful for
// inert calls only.
func Lookup(path, member string) (Role, Formula) {
	path = majorVersion.ReplaceAllString(path, "$2")
	name := member[strings.LastIndexByte(member, '.')+1:]
	if role, ok := calls[path+"."+member]; ok {
		return role, Mixed
	}
	if formula, ok := formulas[path+"."+member]; ok {
		return Inert, formula
	}
	switch {
	case wirings[path+"."+member] != NoWiring:
		return Unknown, Mixed
	case under(loggers, path) && fatalName.MatchString(name):
		return Exit, Mixed
	case under(loggers, path), under(pure, path), member == "error.Error":
		return Inert, Mixed
	case path == "sync/atomic", path == "go.uber.org/atomic":
		return byPrefix(atomicVerbs, name), Mixed
	case path == queuePkg && name != member:
		return byPrefix(queueVerbs, name), Mixed
	case path == setsPkg:
		return Inert, Mixed
	}
	return Unknown, Mixed
}

var (
	atomicVerbs = map[string]Role{"Load": Load, "Store": Store, "Swap": Store, "CompareAndSwap": Store,
		"Add": Update, "Inc": Update, "Dec": Update, "Sub": Update, "And": Update, "Or": Update}
	queueVerbs = map[string]Role{"Add": Enqueue, "Get": Dequeue, "NumRequeues": Attempts}
)

// byPrefix looks up a method by its leading verb. No verb in a table is a prefix of another.
func byPrefix(verbs map[string]Role, name string) Role {
	for verb, role := range verbs {
		if strings.HasPrefix(name, verb) {
			return role
		}
	}
	return Inert
}

// TimeoutArgument returns the index of the argument that limits a Poll, or -1.
func TimeoutArgument(callee string) int {
	switch strings.TrimPrefix(callee, waitPkg+".") {
	case "Poll", "PollImmediate":
		return 1
	case "PollWithContext", "PollImmediateWithContext", "PollUntilContextTimeout":
		return 2
	}
	return -1
}

// EndsWithCaller reports whether only its context or stop channel ends a Poll or a WaitForSync that is never satisfied.
func EndsWithCaller(callee string) bool {
	name, ok := strings.CutPrefix(callee, waitPkg+".")
	return strings.HasPrefix(callee, cachePkg+".") || ok && TimeoutArgument(callee) < 0 &&
		(strings.Contains(name, "Until") || strings.HasSuffix(name, "InfiniteWithContext"))
}

// A row gives one meaning to several members of a package.
type row[T ~uint8] struct {
	meaning       T
	path, members string
}

func table[T ~uint8](rows []row[T]) map[string]T {
	meanings := map[string]T{}
	for _, r := range rows {
		for member := range strings.FieldsSeq(r.members) {
			meanings[r.path+"."+member] = r.meaning
		}
	}
	return meanings
}

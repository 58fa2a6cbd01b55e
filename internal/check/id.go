package check

// An ID names a check in flags, settings, directives, baselines and output. It never changes.
type ID string

// The checks of informersync.
const (
	EmptyCache        ID = "empty-cache"
	SwallowedWait     ID = "swallowed-wait"
	UnsyncedRead      ID = "unsynced-read"
	NeverStarted      ID = "never-started"
	EmptyWait         ID = "empty-wait"
	IgnoredWait       ID = "ignored-wait"
	HandlerNotSynced  ID = "handler-not-synced"
	StoppedEarly      ID = "stopped-early"
	ManagerNotStarted ID = "manager-not-started"
	MissingIndex      ID = "missing-index"
	CacheLag          ID = "cache-lag"
)

// The checks of goroutineorder.
const (
	EarlyReporter ID = "early-reporter"
	EarlyReader   ID = "early-reader"
	EarlyReady    ID = "early-ready"
	SleepOrdering ID = "sleep-ordering"
)

// The checks of pollinhotpath.
const (
	PollInGetter    ID = "poll-in-getter"
	PollInHandler   ID = "poll-in-handler"
	PollUnderLock   ID = "poll-under-lock"
	PollInReconcile ID = "poll-in-reconcile"
)

// BadDirective marks a faulty //startuplint:ignore comment.
const BadDirective ID = "bad-directive"

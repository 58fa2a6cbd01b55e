package known

import (
	"regexp"
	"strings"
)

// Names tip a judgement that types and flow have already narrowed. None decides alone.
var (
	readyName    = regexp.MustCompile(`(?i)(ready|started|elected|synced|initiali[sz]ed|loaded|serving)`)
	negatedName  = regexp.MustCompile(`(?i)(already|(not|un)_?(ready|started|synced|initiali[sz]ed|loaded|serving)|restarted)`)
	waiterName   = regexp.MustCompile(`^([wW]ait|[aA]wait|[pP]oll|[bB]lock|[eE]ventually|[rR]etry)|(Wait|Await|Blocking|Until|Retry|Retries)`)
	questionName = regexp.MustCompile(`^(?i:get|list|find|lookup|stat|has|is|exists|check|describe)`)
	probeName    = regexp.MustCompile(`^(?i:check|ping|probe|ready|is[A-Z]|has[A-Z]|healthy|exists)`)
	retryName    = regexp.MustCompile(`(?i)retr(y|ies)`)
	attemptName  = regexp.MustCompile(`^(?i:try|attempt|dial|connect|send|register)`)
	makerName    = regexp.MustCompile(`^(?i:new|make|build|create|dial|run|deploy|install)`)
	startupName  = regexp.MustCompile(`^(?i:start|init|setup|load|warm|restore|recover|replay|migrate|sync|bootstrap|prime|open|connect)`)
	receiveName  = regexp.MustCompile(`^(?i:accept|recv|receive|read(msg|message|from))`)
	stopName     = regexp.MustCompile(`^(?i:stop|close|shutdown|teardown|cleanup|destroy|terminate)`)
)

// SaysReady reports whether a flag, channel or method is named as an announcement of readiness.
func SaysReady(name string) bool {
	return readyName.MatchString(name) && !negatedName.MatchString(name)
}

// SaysWait reports whether a function's name states that waiting is its job.
func SaysWait(name string) bool { return waiterName.MatchString(name) }

// SaysQuestion reports whether a function's name states that it asks and changes nothing.
func SaysQuestion(name string) bool { return questionName.MatchString(name) }

// SaysStartup reports whether a function's name states that it is a start-up step.
func SaysStartup(name string) bool { return startupName.MatchString(name) }

// SaysStop reports whether a function's name states that it shuts something down.
func SaysStop(name string) bool { return stopName.MatchString(name) }

// SaysProbe reports whether a function's name states that its error is an answer, not a failure.
func SaysProbe(name string) bool { return probeName.MatchString(name) }

// SaysMaker reports whether a function's name states that it makes or runs something.
func SaysMaker(name string) bool { return makerName.MatchString(name) }

// SaysAttempt reports whether a function's name states that it tries to do something, and not that it asks.
func SaysAttempt(name string) bool { return attemptName.MatchString(name) }

// SaysRetry reports whether a function's name states that it repeats a failed operation.
func SaysRetry(name string) bool { return retryName.MatchString(name) }

// SaysReceive reports whether a function's name states that it blocks until a peer connects or sends.
func SaysReceive(name string) bool { return receiveName.MatchString(name) }

// IsInformerType reports whether a type's name says that it is an informer or a factory of them.
func IsInformerType(name string) bool {
	return strings.HasSuffix(name, "Informer") || strings.HasSuffix(name, "InformerFactory")
}

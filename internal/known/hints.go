package known

import (
	"strings"
)

// Names tip a judgement that types and flow have already narrowed. None decides alone, and each matches whole words.
var (
	readyWords    = setOf("ready readiness started elected synced initialized initialised loaded serving listening")
	probeWords    = setOf("ready readyz readiness")
	logWords      = setOf("log logf logger debug debugf info infof warn warnf warning warningf errorf trace tracef printf println")
	statusWords   = setOf("status statusz stats debug metrics vars")
	negatingWords = setOf("not un non no")
	waiterVerbs   = setOf("wait await poll block blocking eventually retry")
	waiterWords   = setOf("wait await blocking until retry retries")
	questionVerbs = setOf("get list find lookup stat status stats state has is exists check describe")
	probeVerbs    = setOf("check ping probe ready readyz is has healthy exists")
	retryWords    = setOf("retry retries retrying retryable")
	countWords    = setOf("tries attempt attempts retry retries failures")
	attemptVerbs  = setOf("try attempt dial connect send register")
	makerVerbs    = setOf("new make build create dial run deploy install")
	startupVerbs  = setOf(`start starting startup init initial initialize initialise setup load warm warmup restore recover replay
		migrate sync synchronize bootstrap prime open connect`)
	receiveVerbs = setOf("accept recv recvfrom recvmsg receive dequeue")
	readObjects  = setOf("msg message from")
	stopWords    = setOf("stop close shutdown teardown cleanup destroy terminate halt kill")
)

// SaysReady reports whether a flag, channel or method is named as an announcement of readiness.
func SaysReady(name string) bool {
	return mentions(name, readyWords) && !mentions(name, negatingWords) || name == "up" || strings.HasSuffix(name, ".up")
}

// SaysReadinessProbe reports whether a handler or a route is named as one that a load balancer asks before it sends traffic.
func SaysReadinessProbe(name string) bool { return mentions(name, probeWords) }

// SaysStatus reports whether a handler is named as one that shows how the process itself is doing.
func SaysStatus(name string) bool { return mentions(name, statusWords) }

// SaysLog reports whether a method, or the interface that it belongs to, is named as one that only logs.
func SaysLog(callee string) bool {
	return mentions(callee[strings.LastIndexByte(callee, '/')+1:], logWords)
}

// SaysWait reports whether a function's name states that waiting is its job.
func SaysWait(name string) bool { return begins(name, waiterVerbs) || mentions(name, waiterWords) }

// SaysQuestion reports whether a function's name states that it asks and changes nothing.
func SaysQuestion(name string) bool { return begins(name, questionVerbs) }

// SaysStartup reports whether a function's name states that it is a start-up step.
func SaysStartup(name string) bool { return begins(name, startupVerbs) }

// SaysLaunch reports whether a method's name states that it sets its receiver going.
func SaysLaunch(name string) bool { return SaysStartup(name) || SaysRun(name) }

// SaysStop reports whether a function's name states that it shuts something down.
func SaysStop(name string) bool { return begins(name, stopWords) }

// SaysProbe reports whether a function's name states that its error is an answer, not a failure.
func SaysProbe(name string) bool { return begins(name, probeVerbs) }

// SaysMaker reports whether a function's name states that it makes or runs something.
func SaysMaker(name string) bool { return begins(name, makerVerbs) }

// SaysAttempt reports whether a function's name states that it tries to do something, and not that it asks.
func SaysAttempt(name string) bool { return begins(name, attemptVerbs) }

// SaysAttempts reports whether a number is named as the count of an item's tries.
func SaysAttempts(name string) bool { return mentions(name, countWords) }

// SaysRetry reports whether a function's name states that it repeats a failed operation.
func SaysRetry(name string) bool { return mentions(name, retryWords) }

// SaysReceive reports whether a function's name states that it blocks until a peer connects or work arrives.
func SaysReceive(name string) bool {
	if first, rest := cutWord(name); strings.EqualFold(first, "read") {
		second, _ := cutWord(rest)
		return isAmong(readObjects, second)
	}
	return begins(name, receiveVerbs)
}

// IsInformerType reports whether a type's name says that it is an informer or a factory of them.
func IsInformerType(name string) bool {
	return strings.HasSuffix(name, "Informer") || strings.HasSuffix(name, "InformerFactory")
}

// IsReadMethod reports whether a function is named just as a lister's methods are.
func IsReadMethod(name string) bool { return name == "Get" || name == "List" }

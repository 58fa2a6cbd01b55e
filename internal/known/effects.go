package known

import (
	"go/types"
	"strings"
)

const mustPkg = "k8s.io/apimachinery/pkg/util/runtime"

// effectCalls lists the calls that act on the world outside the process.
var effectCalls = []row[Role]{
	{Publish, "net/http", "Get Head Post PostForm Client.Do Client.Get Client.Head Client.Post Client.PostForm"},
	{Publish, "net/http", "Error ResponseWriter.Write ResponseWriter.WriteHeader"},
	{Publish, "net", "Conn.Write"},
	{Publish, "encoding/json", "Encoder.Encode"},
	{APIWrite, "k8s.io/client-go/kubernetes/typed/core/v1", "NodeExpansion.PatchStatus PodExpansion.Bind PodExpansion.Evict PodExpansion.EvictV1 PodExpansion.EvictV1beta1"},
	{APIWrite, "k8s.io/client-go/kubernetes/typed/policy/v1", "EvictionExpansion.Evict"},
	{Unknown, mustPkg, "Must"},
	{Publish, "os", "WriteFile"},
	{Publish, "google.golang.org/grpc/health", "Server.SetServingStatus"},
	{Publish, "k8s.io/client-go/rest", "Request.Body"},
}

// An Impact is what a call does outside the process.
type Impact uint8

// The impacts.
const (
	// NoImpact stays in the process, or only asks.
	NoImpact Impact = iota
	// Responds answers a request.
	Responds
	// Sends passes data to a peer.
	Sends
	// Runs starts a command.
	Runs
	// Writes changes something.
	Writes
	// Creates makes an API object, which fails if one of that name exists.
	Creates
	// Deletes removes or stops something.
	Deletes
)

// impacts holds the calls of libraries that have one. Those of API clients are told by their role.
var impacts = func() map[string]Impact {
	impacts := map[string]Impact{}
	for _, r := range []struct {
		impact        Impact
		path, members string
	}{
		{Responds, "net/http", "Error NotFound Redirect ResponseWriter.Write ResponseWriter.WriteHeader"},
		{Sends, "net/http", "Post PostForm Client.Do Client.Post Client.PostForm"},
		{NoImpact, "net/http", "Get Head Client.Get Client.Head"},
		{Runs, "os/exec", "Cmd.Run Cmd.Start Cmd.Output Cmd.CombinedOutput"},
		{Runs, "k8s.io/utils/exec", "Cmd.Run Cmd.Start Cmd.Output Cmd.CombinedOutput"},
		{Writes, "os", "WriteFile Rename Truncate Symlink Chmod Chown File.Write File.WriteString"},
		{Writes, "io/ioutil", "WriteFile"},
		{Writes, "database/sql", "DB.Exec DB.ExecContext Conn.ExecContext Tx.Exec Tx.ExecContext Stmt.Exec Stmt.ExecContext"},
		{Writes, "encoding/csv", "Writer.Write Writer.WriteAll"},
		{Deletes, "os", "Remove RemoveAll Process.Kill Process.Signal"},
		{Deletes, "syscall", "Kill Unmount Unlink"},
		{Deletes, "golang.org/x/sys/unix", "Kill Unmount Unlink"},
	} {
		for member := range strings.FieldsSeq(r.members) {
			impacts[r.path+"."+member] = r.impact
		}
	}
	return impacts
}()

// The words with which the name of a function that cannot be seen tells what it does.
var (
	deletingVerbs   = setOf("delete del remove destroy kill evict purge prune flush teardown unmount detach deregister revoke terminate")
	writingVerbs    = setOf("write update patch apply create replace put publish upload attach restore transact ensure send report")
	generatedVerbs  = setOf("get deepcopy string")
	collectionWords = setOf("queue queuer heap cache set map list index indexer tree stack pool tracker expectations counter gauge vec metric metrics")
	askingVerbs     = setOf("get list is has new should can needs to")
)

// ImpactOf returns the impact of a call whose source is not followed. For code that no table lists, its name tells.
func ImpactOf(callee string, role Role) Impact {
	if impact, ok := impacts[callee]; ok {
		return impact
	}
	name := callee[strings.LastIndexByte(callee, '.')+1:]
	deletes := mentions(name, deletingVerbs)
	switch {
	case isOfEvents(callee):
		return NoImpact
	case role == APICreate:
		return Creates
	case role == APIWrite && deletes:
		return Deletes
	case role == APIWrite, role == Upsert:
		return Writes
	case begins(name, askingVerbs):
		return NoImpact
	case role == Publish && deletes:
		return Deletes
	case role == Publish:
		return Sends
	case role != Unknown || IsLibrary(pathOf(callee)) || isOfCollection(callee):
		return NoImpact
	case deletes:
		return Deletes
	case mentions(name, writingVerbs):
		return Writes
	}
	return NoImpact
}

// isOfEvents reports whether a method is of the client for Kubernetes Events, which are a kind of log.
func isOfEvents(callee string) bool {
	return strings.Contains(callee, ".EventInterface.") || strings.Contains(callee, ".EventExpansion.")
}

// isOfCollection reports whether a method's type, or a function's package, is named as something that lies in memory.
func isOfCollection(callee string) bool {
	parts := strings.Split(callee[strings.LastIndexByte(callee, '/')+1:], ".")
	return ends(parts[max(len(parts)-2, 0)], collectionWords)
}

// pathOf returns the package of "path.Func" or "path.Type.Method".
func pathOf(callee string) string {
	last := strings.LastIndexByte(callee, '/') + 1
	name, _, _ := strings.Cut(callee[last:], ".")
	return callee[:last] + name
}

// IsLibraryCall reports whether the named function is one of a library that the tables describe.
func IsLibraryCall(callee string) bool { return IsLibrary(pathOf(callee)) }

// IsFileCall reports whether the named function acts on the file system.
func IsFileCall(callee string) bool {
	path := pathOf(callee)
	return path == "io/ioutil" || path == "os" && !strings.HasPrefix(callee, "os.Process.")
}

// AcceptsNil reports whether the named method is of a kind that commonly works on a nil pointer: the Close of a file or a
// socket, and outside the modelled libraries any Close, generated getter or copy.
func AcceptsNil(callee string) bool {
	name, path := callee[strings.LastIndexByte(callee, '.')+1:], pathOf(callee)
	if IsLibrary(path) {
		return name == "Close" && (path == "os" || path == "net")
	}
	return name == "Close" || begins(name, generatedVerbs)
}

// IsRefusal reports whether an HTTP status tells the client to try again later.
func IsRefusal(status int64) bool { return status == 429 || status >= 500 && status < 600 }

// IgnoresNotFound reports whether the named function returns nil for an error that says "not found".
func IgnoresNotFound(callee string) bool { return callee == clientPkg+".IgnoreNotFound" }

var copiers = setOf("slices.Clone slices.Values slices.Collect slices.Compact maps.Clone maps.Values maps.Collect")

// FormulaOf returns how the result of a library function that is not inert follows from its first argument.
func FormulaOf(callee string) Formula {
	if callee == "slices.ContainsFunc" || callee == "slices.DeleteFunc" || SearchesList(callee) {
		return ZeroOnly
	}
	if copiers[callee] {
		return Same
	}
	return Mixed
}

// GeneratedNameField is the field of an API object that makes the server choose a new name on each creation.
const GeneratedNameField = "GenerateName"

// ResourceOfClient returns the resource in the name of a generated client's interface, such as PodInterface.
func ResourceOfClient(client string) (string, bool) {
	for _, suffix := range []string{"Interface", "Expansion"} {
		if name, ok := strings.CutSuffix(client, suffix); ok && name != "" && name != "Resource" {
			return name, true
		}
	}
	return "", false
}

// WritesStatus reports whether the named API call changes only what an object says of itself.
func WritesStatus(callee string) bool {
	return strings.HasSuffix(callee, "Status") || strings.Contains(callee, ".SubResourceWriter.") || strings.Contains(callee, ".StatusWriter.")
}

// SearchesList reports whether the named function returns an index in its first argument, or -1.
func SearchesList(callee string) bool {
	return callee == "slices.Index" || callee == "slices.IndexFunc"
}

// PanicsOnError reports whether the named function ends the process unless its first argument is nil.
func PanicsOnError(callee string) bool {
	return callee == mustPkg+".Must" || callee == cobraPkg+".CheckErr"
}

// IsRandom reports whether the named function gives another result on each call.
func IsRandom(callee string) bool { return mentions(pathOf(callee), randomWords) }

var randomWords = setOf("rand uuid")

// IsFileWriter reports whether a value is an open file, taken as something to write to.
func IsFileWriter(value, as types.Type) bool {
	return value.String() == "*os.File" && as.String() == "io.Writer"
}

// Delegates reports whether the named method hands a request to another handler.
func Delegates(callee string) bool { return strings.HasSuffix(callee, ".ServeHTTP") }

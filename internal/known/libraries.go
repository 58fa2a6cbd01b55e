// Package known says what the calls and types of libraries mean. It is the only place that spells a library's names,
// and it imports nothing else from this module.
package known

import "strings"

// Import paths that several tables share.
const (
	cachePkg   = "k8s.io/client-go/tools/cache"
	waitPkg    = "k8s.io/apimachinery/pkg/util/wait"
	runtimePkg = "sigs.k8s.io/controller-runtime"
	gatePkg    = "github.com/startuplint/startuplint/gate"
	kubegate   = gatePkg + "/kubegate"
)

// modelledLibraries are described by the tables of this package and never by their source.
var modelledLibraries = setOf(`k8s.io/api k8s.io/apimachinery k8s.io/client-go k8s.io/apiserver k8s.io/klog k8s.io/utils
	k8s.io/component-base k8s.io/kube-openapi k8s.io/apiextensions-apiserver sigs.k8s.io/controller-runtime
	golang.org/x/sync golang.org/x/sys golang.org/x/net golang.org/x/text google.golang.org/grpc google.golang.org/protobuf
	github.com/gogo/protobuf github.com/oklog/run github.com/prometheus/client_golang github.com/cenkalti/backoff
	github.com/avast/retry-go github.com/sethvargo/go-retry github.com/go-logr github.com/sirupsen/logrus go.uber.org/zap
	go.uber.org/atomic github.com/golang/glog github.com/go-kit/log github.com/rs/zerolog github.com/coreos/go-systemd
	github.com/onsi github.com/stretchr/testify github.com/sourcegraph/conc gopkg.in/tomb.v2
	github.com/VictoriaMetrics/metrics go.opentelemetry.io/otel/metric ` + otelHTTPPkg + " " + cobraPkg + " " + gatePkg)

// startupLibraries are those whose import marks a package as one that handles informers or waits.
var startupLibraries = setOf(cachePkg + " " + waitPkg + " " + gatePkg + " " + electionPkg + ` k8s.io/client-go/informers
	k8s.io/client-go/listers k8s.io/client-go/dynamic/dynamicinformer k8s.io/client-go/metadata/metadatainformer
	k8s.io/client-go/kubernetes/typed sigs.k8s.io/controller-runtime/pkg/manager sigs.k8s.io/controller-runtime/pkg/cache
	github.com/openshift/library-go/pkg/controller/factory github.com/openshift/library-go/pkg/operator/v1helpers`)

// IsLibrary reports whether the package is in the standard library or in one that these tables stand for.
func IsLibrary(path string) bool {
	_, standard := standing(path)
	return standard || under(modelledLibraries, path)
}

// IsStartupLibrary reports whether the package provides informers, waits or gates. Generated informers and listers
// are told by the folders that their generator uses.
func IsStartupLibrary(path string) bool {
	return under(startupLibraries, path) || strings.Contains(path, "/informers/externalversions") || strings.Contains(path, "/listers/")
}

// under reports whether path or one of its parent folders is in roots.
func under(roots map[string]bool, path string) bool {
	if resembles, standard := standing(path); resembles && !standard {
		return false
	}
	for !roots[path] {
		slash := strings.LastIndexByte(path, '/')
		if slash < 0 {
			return false
		}
		path = path[:slash]
	}
	return true
}

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

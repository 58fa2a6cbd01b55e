// Package cluster runs a real kube-apiserver and etcd on loopback, for tests.
// It may import client-go and controller-runtime's envtest.
package cluster

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

// startTimeout allows for a machine that is busy compiling.
const startTimeout = 2 * time.Minute

// A Cluster is a handler that forwards requests, as an administrator, to its
// own kube-apiserver.
type Cluster struct {
	http.Handler

	plane     envtest.ControlPlane
	dir       string
	transport http.RoundTripper
}

// Start starts the two programs, from the folder that KUBEBUILDER_ASSETS names.
// With etcd 3.4, streaming lists work only without the watch cache.
func Start(watchCache bool) (*Cluster, error) {
	apiServerPath, err := findProgram("kube-apiserver")
	if err != nil {
		return nil, err
	}
	etcdPath, err := findProgram("etcd")
	if err != nil {
		return nil, err
	}
	// Left to itself, envtest would make new certificates on a restart.
	dir, err := os.MkdirTemp("", "startuplint-cluster")
	if err != nil {
		return nil, err
	}

	c := &Cluster{dir: dir, plane: envtest.ControlPlane{
		APIServer: &envtest.APIServer{Path: apiServerPath, CertDir: dir, StartTimeout: startTimeout, StopTimeout: startTimeout},
		Etcd:      &envtest.Etcd{Path: etcdPath, StartTimeout: startTimeout},
	}}
	c.plane.APIServer.Configure().
		Set("advertise-address", "127.0.0.1").
		Set("endpoint-reconciler-type", "none").
		Set("shutdown-watch-termination-grace-period", "1s").
		Set("watch-cache", strconv.FormatBool(watchCache))
	if err := c.plane.Start(); err != nil {
		return nil, errors.Join(fmt.Errorf("starting kube-apiserver and etcd: %w", err), os.RemoveAll(dir))
	}
	if err := c.connect(); err != nil {
		return nil, errors.Join(err, c.Stop())
	}
	return c, nil
}

func findProgram(name string) (string, error) {
	const advice = "set KUBEBUILDER_ASSETS to the absolute path of a folder with kube-apiserver and etcd; the README says how to get them"
	folder := os.Getenv("KUBEBUILDER_ASSETS")
	if !filepath.IsAbs(folder) {
		return "", errors.New(advice)
	}
	path, err := exec.LookPath(filepath.Join(folder, name))
	if err != nil {
		return "", fmt.Errorf("%w: %s", err, advice)
	}
	return path, nil
}

func (c *Cluster) connect() error {
	admin, err := c.plane.AddUser(envtest.User{Name: "admin", Groups: []string{"system:masters"}}, nil)
	if err != nil {
		return err
	}
	config := admin.Config()
	address, err := url.Parse(config.Host)
	if err != nil {
		return err
	}
	if c.transport, err = rest.TransportFor(config); err != nil {
		return err
	}
	c.Handler = &httputil.ReverseProxy{
		Rewrite:   func(r *httputil.ProxyRequest) { r.SetURL(address) },
		Transport: c.transport,
	}
	return nil
}

// StopAPIServer ends the kube-apiserver process. etcd keeps the objects.
func (c *Cluster) StopAPIServer() error { return c.plane.APIServer.Stop() }

// StartAPIServer starts a stopped kube-apiserver again, at the same address.
func (c *Cluster) StartAPIServer() error { return c.plane.APIServer.Start() }

// Stop ends both programs and removes their files.
func (c *Cluster) Stop() error {
	utilnet.CloseIdleConnectionsFor(c.transport)
	return errors.Join(c.plane.Stop(), os.RemoveAll(c.dir))
}

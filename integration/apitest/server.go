package apitest

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"
	"sync"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/apimachinery/pkg/util/uuid"
	"k8s.io/apimachinery/pkg/watch"
)

const nodesPath = "/api/v1/nodes"

var (
	nodeResource = corev1.Resource("nodes")
	nodeKind     = metav1.TypeMeta{APIVersion: "v1", Kind: "Node"}
)

// A Server is an API server for nodes alone, held in memory. It can create,
// get, patch (by strategic merge), delete, list and watch them.
type Server struct {
	http.Handler

	mu      sync.Mutex
	nodes   map[string]corev1.Node
	log     []event       // every change, oldest first
	changed chan struct{} // closed and replaced when log grows
}

// NewServer returns a Server with no nodes.
func NewServer() *Server {
	mux := http.NewServeMux()
	s := &Server{Handler: mux, nodes: map[string]corev1.Node{}, changed: make(chan struct{})}
	mux.HandleFunc("GET "+nodesPath, s.listOrWatch)
	mux.Handle("POST "+nodesPath, s.nodeRequest(s.create))
	mux.Handle("GET "+nodesPath+"/{name}", s.nodeRequest(s.get))
	mux.Handle("PATCH "+nodesPath+"/{name}", s.nodeRequest(s.patch))
	mux.Handle("PATCH "+nodesPath+"/{name}/status", s.nodeRequest(s.patch))
	mux.Handle("DELETE "+nodesPath+"/{name}", s.nodeRequest(s.delete))
	return s
}

// nodeRequest serves a verb on one node, which it calls with the lock held.
func (s *Server) nodeRequest(verb func(name string, body []byte) (corev1.Node, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			replyError(w, err)
			return
		}
		s.mu.Lock()
		node, err := verb(r.PathValue("name"), body)
		s.mu.Unlock()
		if err != nil {
			replyError(w, err)
			return
		}
		reply(w, http.StatusOK, node)
	}
}

func (s *Server) create(_ string, body []byte) (node corev1.Node, err error) {
	if err := json.Unmarshal(body, &node); err != nil {
		return node, err
	}
	if _, exists := s.nodes[node.Name]; exists {
		return node, apierrors.NewAlreadyExists(nodeResource, node.Name)
	}
	node.TypeMeta, node.UID = nodeKind, uuid.NewUUID()
	return s.commit(watch.Added, node), nil
}

func (s *Server) get(name string, _ []byte) (corev1.Node, error) {
	node, exists := s.nodes[name]
	if !exists {
		return node, apierrors.NewNotFound(nodeResource, name)
	}
	return node, nil
}

func (s *Server) patch(name string, patch []byte) (patched corev1.Node, err error) {
	node, err := s.get(name, nil)
	if err != nil {
		return patched, err
	}
	document, err := json.Marshal(node)
	if err != nil {
		return patched, err
	}
	if document, err = strategicpatch.StrategicMergePatch(document, patch, node); err != nil {
		return patched, err
	}
	if err := json.Unmarshal(document, &patched); err != nil {
		return patched, err
	}
	return s.commit(watch.Modified, patched), nil
}

func (s *Server) delete(name string, _ []byte) (corev1.Node, error) {
	node, err := s.get(name, nil)
	if err != nil {
		return node, err
	}
	return s.commit(watch.Deleted, node), nil
}

func (s *Server) commit(change watch.EventType, node corev1.Node) corev1.Node {
	node.ResourceVersion = versionAfter(len(s.log) + 1)
	if change == watch.Deleted {
		delete(s.nodes, node.Name)
	} else {
		s.nodes[node.Name] = node
	}
	s.log = append(s.log, event{change, node})
	close(s.changed)
	s.changed = make(chan struct{})
	return node
}

// An empty server is at version 1, because a request for 0 means "any".
const firstVersion = 1

func versionAfter(changes int) string { return strconv.Itoa(firstVersion + changes) }

func reply[T corev1.Node | corev1.NodeList | metav1.Status](w http.ResponseWriter, code int, body T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(code)
	_ = json.NewEncoder(w).Encode(body) // fails only if the client has gone
}

func replyError(w http.ResponseWriter, err error) {
	var known *apierrors.StatusError
	if !errors.As(err, &known) {
		known = apierrors.NewBadRequest(err.Error())
	}
	status := known.Status()
	status.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}
	reply(w, int(status.Code), status)
}

package apitest

import (
	"encoding/json"
	"net/http"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/watch"
)

type event struct {
	Type   watch.EventType `json:"type"`
	Object corev1.Node     `json:"object"`
}

func isWatch(r *http.Request) bool { return r.URL.Query().Get("watch") == "true" }

// isStreamingList reports whether a watch begins with a list of its own.
func isStreamingList(r *http.Request) bool { return r.URL.Query().Get("sendInitialEvents") == "true" }

func (s *Server) listOrWatch(w http.ResponseWriter, r *http.Request) {
	selector, err := fields.ParseSelector(r.URL.Query().Get("fieldSelector"))
	if err != nil {
		replyError(w, err)
		return
	}
	list, changes := s.list(selector)
	switch {
	case !isWatch(r):
		reply(w, http.StatusOK, list)
	case isStreamingList(r):
		s.stream(w, r, selector, asEvents(list), changes)
	default:
		version, err := strconv.Atoi(r.URL.Query().Get("resourceVersion"))
		if err != nil {
			replyError(w, err)
			return
		}
		s.stream(w, r, selector, nil, min(max(version-firstVersion, 0), changes))
	}
}

// list returns the selected nodes, and how many changes have led to them.
func (s *Server) list(selector fields.Selector) (list corev1.NodeList, changes int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	list.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "NodeList"}
	list.ResourceVersion = versionAfter(len(s.log))
	for _, node := range s.nodes {
		if selects(selector, node) {
			list.Items = append(list.Items, node)
		}
	}
	return list, len(s.log)
}

func asEvents(list corev1.NodeList) []event {
	var events []event
	for _, node := range list.Items {
		events = append(events, event{watch.Added, node})
	}
	return append(events, event{watch.Bookmark, corev1.Node{TypeMeta: nodeKind, ObjectMeta: metav1.ObjectMeta{
		ResourceVersion: list.ResourceVersion,
		Annotations:     map[string]string{metav1.InitialEventsAnnotationKey: "true"},
	}}})
}

// stream sends pending, and then the log from the given index on.
func (s *Server) stream(w http.ResponseWriter, r *http.Request, selector fields.Selector, pending []event, next int) {
	w.Header().Set("Content-Type", "application/json")
	encoder := json.NewEncoder(w)
	for {
		s.mu.Lock()
		pending, next = append(pending, s.log[next:]...), len(s.log)
		changed := s.changed
		s.mu.Unlock()

		for _, event := range pending {
			wanted := event.Type == watch.Bookmark || selects(selector, event.Object)
			if wanted && encoder.Encode(event) != nil {
				return
			}
		}
		pending = nil
		if http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-changed:
		case <-r.Context().Done():
			return
		}
	}
}

func selects(selector fields.Selector, node corev1.Node) bool {
	return selector.Matches(fields.Set{metav1.ObjectNameField: node.Name})
}

package kubegate

import (
	"context"
	"errors"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"
)

// An Object is a pointer to an API object, such as *corev1.Node.
type Object interface {
	comparable
	metav1.Object
}

// An Informer is what [Track] needs of a shared informer. Those of client-go
// and of controller-runtime both fit. A wrapper should also pass on their
// method IsStopped() bool, without which Track cannot tell that it has stopped.
type Informer interface {
	AddEventHandler(cache.ResourceEventHandler) (cache.ResourceEventHandlerRegistration, error)
	RemoveEventHandler(cache.ResourceEventHandlerRegistration) error
}

// A Source tells [Track] which object to follow, and how.
type Source[T Object] struct {
	// Namespace and Name identify the object. A cluster-scoped one has no Namespace.
	Namespace, Name string

	// Informer delivers changes to the object, and may hold other objects too.
	// The caller starts it, before or after Track.
	Informer Informer

	// Read gets the object from the API server. It must return when its
	// context ends, and must not use a cache: no lister, no cached
	// controller-runtime client and no ResourceVersion in its options.
	Read func(context.Context) (T, error)

	// MaxRetryDelay caps the back-off between failed reads. Zero means 5 s.
	// A longer Retry-After from the server outranks it.
	MaxRetryDelay time.Duration

	// Unordered is for an aggregated server whose resource versions look like
	// numbers but have no order. Versions of any other form are detected.
	Unordered bool
}

func (s Source[T]) validate() error {
	switch {
	case s.Name == "":
		return errors.New("its Source has no Name")
	case s.Informer == nil:
		return errors.New("its Source has no Informer")
	case s.Read == nil:
		return errors.New("its Source has no Read function")
	case s.MaxRetryDelay < 0:
		return fmt.Errorf("its Source has a negative MaxRetryDelay, %v", s.MaxRetryDelay)
	}
	return nil
}

func (s Source[T]) key() cache.ObjectName {
	return cache.NewObjectName(s.Namespace, s.Name)
}

// checkIdentity guards against the nil or empty object that a failed request
// returns, and against a Read function that asks for the wrong one.
func (s Source[T]) checkIdentity(object T) error {
	var none T
	if object == none {
		return fmt.Errorf("got a nil object in place of %q", s.key())
	}
	if got := cache.MetaObjectToName(object); got != s.key() {
		return fmt.Errorf("got %q in place of %q", got, s.key())
	}
	return nil
}

// A retry of a failed operation is no poll outside a lock, in a getter or a handler.
package retries

import (
	"log"
	"time"

	"github.com/cenkalti/backoff/v4"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/retry"
)

type Client interface {
	Save(object any) error
	Download() ([]byte, error)
}

type Mirror struct{ client Client }

func (m *Mirror) Content() (content []byte, err error) {
	err = backoff.Retry(func() (err error) {
		content, err = m.client.Download()
		return err
	}, backoff.NewConstantBackOff(time.Second))
	return content, err
}

func (m *Mirror) Copy() (content []byte, err error) {
	for range 3 {
		if content, err = m.client.Download(); err == nil {
			break
		}
		time.Sleep(time.Second)
	}
	return content, err
}

func (m *Mirror) Watch(informer cache.SharedIndexInformer) {
	informer.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(object any) {
		log.Print(retry.RetryOnConflict(retry.DefaultRetry, func() error { return m.client.Save(object) }))
	}})
}

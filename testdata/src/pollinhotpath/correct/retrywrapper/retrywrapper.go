// A wrapper that keeps the last error still retries, and so does a condition that only sorts its operation's error.
package retrywrapper

import (
	"errors"
	"io"
	"log"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"
)

type Vault interface{ Fetch() (string, error) }

func persist(try func() (bool, error)) error {
	var last error
	err := wait.PollImmediate(time.Second, time.Minute, func() (done bool, _ error) {
		done, last = try()
		return done, nil
	})
	return errors.Join(err, last)
}

func isTransient(err error) bool { return errors.Is(err, io.ErrUnexpectedEOF) }

type Keeper struct{ vault Vault }

func (k *Keeper) Secret() (secret string, err error) {
	err = persist(func() (bool, error) {
		var err error
		secret, err = k.vault.Fetch()
		return !isTransient(err), err
	})
	return secret, err
}

func (k *Keeper) Watch(informer cache.SharedIndexInformer) {
	informer.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(any) { log.Print(k.Secret()) }})
}

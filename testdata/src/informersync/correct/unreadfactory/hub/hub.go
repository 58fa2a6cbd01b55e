// Package hub may be given a factory that only feeds a handler.
package hub

import "k8s.io/client-go/informers"

type Hub struct {
	extra informers.SharedInformerFactory
}

var shared = &Hub{}

func With(extra informers.SharedInformerFactory) { shared.extra = extra }

func Listen(stop <-chan struct{}) {
	if extra := shared.extra; extra != nil {
		go extra.Start(stop)
		extra.WaitForCacheSync(stop)
	}
}

// A closed channel orders the hooks.
package fixed

import (
	"log"

	"k8s.io/apiserver/pkg/server"

	"goroutineorder/routing"
)

func Install(api *server.GenericAPIServer) {
	table := routing.NewTable()
	loaded := make(chan struct{})
	api.AddPostStartHookOrDie("load", func(server.PostStartHookContext) error {
		table.Load()
		close(loaded)
		return nil
	})
	api.AddPostStartHookOrDie("forward", func(server.PostStartHookContext) error {
		<-loaded
		log.Print(table.Fallback())
		return nil
	})
}

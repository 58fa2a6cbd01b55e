// Post-start hooks run side by side, whatever the order in which they were added.
package wrong

import (
	"log"

	"k8s.io/apiserver/pkg/server"

	"goroutineorder/routing"
)

func Install(api *server.GenericAPIServer) {
	table := routing.NewTable()
	api.AddPostStartHookOrDie("load", func(server.PostStartHookContext) error {
		table.Load()
		return nil
	})
	api.AddPostStartHookOrDie("forward", func(server.PostStartHookContext) error { // want `Table.routes.*Load.*\(early-reader\)`
		log.Print(table.Fallback())
		return nil
	})
}

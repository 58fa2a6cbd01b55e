// Start and the factory's wait sit in two post-start hooks, which run side by side.
package broken

import (
	"fmt"

	"k8s.io/apimachinery/pkg/labels"
	apiserver "k8s.io/apiserver/pkg/server"

	"informersync/orchard"
)

func Install(server *apiserver.GenericAPIServer, api orchard.Interface) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees := factory.Orchard().V1().Trees().Lister()
	server.AddPostStartHookOrDie("informers", func(ctx apiserver.PostStartHookContext) error {
		factory.Start(ctx.Done())
		return nil
	})
	server.AddPostStartHookOrDie("index", func(ctx apiserver.PostStartHookContext) error {
		factory.WaitForCacheSync(ctx.Done()) // want `Start.*\(empty-wait\)`
		fmt.Println(trees.List(labels.Everything()))
		return nil
	})
}

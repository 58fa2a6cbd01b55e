// Fixed is the node agent of ../broken, with gates in place of its bugs.
package main

import (
	"context"
	"log"

	"github.com/startuplint/startuplint/integration/examples/fixed/agent"
	"github.com/startuplint/startuplint/integration/examples/host"
)

func main() {
	config, err := host.FromCommandLine()
	if err != nil {
		log.Fatal(err)
	}
	if err := agent.Run(context.Background(), config); err != nil {
		log.Fatal(err)
	}
}

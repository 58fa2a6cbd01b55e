// Broken is a node agent with three start-up bugs, for startuplint to find.
// The program in ../fixed is the same agent without them.
package main

import (
	"context"
	"log"

	"github.com/startuplint/startuplint/integration/examples/broken/agent"
	"github.com/startuplint/startuplint/integration/examples/host"
)

func main() {
	config, err := host.FromCommandLine()
	if err != nil {
		log.Fatal(err)
	}
	agent.New(config).Run(context.Background())
}

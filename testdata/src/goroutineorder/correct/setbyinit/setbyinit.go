// A dependency's init sets a global, so a goroutine that sets it again is not the first.
package main

import (
	"log"
	"os"

	"goroutineorder/correct/setbyinit/locale"
)

func main() {
	go locale.Set(os.Getenv("LANG"))
	log.Print(locale.Code())
}

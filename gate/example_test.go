package gate_test

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/startuplint/startuplint/gate"
)

func ExampleGate() {
	database := gate.New("database", 30*time.Second)
	database.Report(errors.New("replaying the log"))
	fmt.Println(database.Err())

	go database.Open()
	fmt.Println(database.Wait(context.Background()))
	// Output:
	// database: not ready: replaying the log
	// <nil>
}

// However many callers wait, they are held up for one budget in all.
func ExampleGate_Wait() {
	database := gate.New("database", 10*time.Millisecond)
	var err error
	for range 1000 {
		err = database.Wait(context.Background())
	}
	fmt.Println(err)
	fmt.Println(errors.Is(err, gate.ErrNotReady))
	// Output:
	// database: not ready (budget of 10ms spent)
	// true
}

func ExampleValue() {
	freeSlots := gate.NewValue[int]("free slots", gate.NoLimit)
	_, err := freeSlots.Get()
	fmt.Println(err)

	freeSlots.Set(0)
	fmt.Println(freeSlots.Get())
	// Output:
	// free slots: not ready
	// 0 <nil>
}

// The reporter waits for the first probe, whichever goroutine runs first.
func ExampleValue_Refresh() {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()

	status := gate.NewValue[string]("runtime status", 30*time.Second)
	go status.Refresh(ctx, 5*time.Second, func(context.Context) (string, error) {
		return "healthy", nil
	})

	fmt.Println(status.Wait(ctx))
	// Output: healthy <nil>
}

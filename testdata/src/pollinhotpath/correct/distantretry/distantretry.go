// A retry three calls below a lock is part of how a client makes any request.
package distantretry

import (
	"fmt"
	"os"
	"os/exec"
	"sync"
	"time"
)

type Ledger struct {
	mu      sync.Mutex
	entries int
}

func (l *Ledger) Size() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.entries
}

func (l *Ledger) Record(entry string) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.entries++
	return submit(entry)
}

func submit(entry string) error {
	if err := os.WriteFile("journal", []byte(entry), 0o600); err != nil {
		return err
	}
	if err := upload(entry); err != nil {
		return fmt.Errorf("submit: %w", err)
	}
	return os.Remove("journal")
}

func upload(entry string) error {
	host, err := os.Hostname()
	if err != nil {
		return err
	}
	if err := deliver(host + ": " + entry); err != nil {
		return fmt.Errorf("upload: %w", err)
	}
	return os.WriteFile("last", []byte(entry), 0o600)
}

func deliver(message string) (err error) {
	for i := 0; i < 3; i++ {
		if err = exec.Command("courier", message).Run(); err == nil {
			return nil
		}
		time.Sleep(time.Second)
	}
	return err
}

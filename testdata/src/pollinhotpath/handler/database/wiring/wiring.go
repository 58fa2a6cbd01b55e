// Package wiring polls a database until a row that another program writes has appeared.
package wiring

import (
	"errors"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

var ErrNoRow = errors.New("no such row")

type Database interface {
	Find(name string) (int, error)
	Insert(name string) error
}

func Bind(db Database, name string) error {
	return wait.PollImmediate(50*time.Millisecond, 5*time.Second, func() (bool, error) {
		_, err := db.Find(name)
		if errors.Is(err, ErrNoRow) {
			return false, nil
		}
		return err == nil, err
	})
}

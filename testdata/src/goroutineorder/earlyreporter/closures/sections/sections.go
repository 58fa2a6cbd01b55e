// Package sections makes the closures that fill in a bulletin.
package sections

type Bulletin struct {
	Author  string
	Problem string
}

type Section func(*Bulletin)

func Author(name string) Section {
	return func(b *Bulletin) { b.Author = name }
}

func Problem(diagnose func() error) Section {
	return func(b *Bulletin) {
		if err := diagnose(); err != nil {
			b.Problem = err.Error()
		}
	}
}

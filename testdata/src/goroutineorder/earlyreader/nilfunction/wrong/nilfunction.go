// A goroutine calls a function field that is assigned after its launch.
package wrong

type Bell struct{ ring func() }

func (b *Bell) toll() { b.ring() }

func Hang(ring func()) *Bell {
	b := &Bell{}
	go b.toll() // want `toll.*Bell.ring.*Hang.*\(early-reader\)`
	b.ring = ring
	return b
}

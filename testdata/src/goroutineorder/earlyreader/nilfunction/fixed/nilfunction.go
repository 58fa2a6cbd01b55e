// The field is assigned first.
package fixed

type Bell struct{ ring func() }

func (b *Bell) toll() { b.ring() }

func Hang(ring func()) *Bell {
	b := &Bell{}
	b.ring = ring
	go b.toll()
	return b
}

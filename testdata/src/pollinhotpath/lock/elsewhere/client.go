// A caller has no part in a wait under a lock that lies wholly in another package.
package elsewhere

import "pollinhotpath/lock/elsewhere/pool"

func Work(dial func() error) int {
	p := pool.New(dial)
	p.Use()
	return p.Uses()
}

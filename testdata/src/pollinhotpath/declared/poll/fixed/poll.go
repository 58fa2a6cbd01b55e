// The getter tests once.
package fixed

import "errors"

type Atlas struct {
	indexed func() bool
	region  string
}

func (a *Atlas) Region() (string, error) {
	if !a.indexed() {
		return "", errors.New("not indexed yet")
	}
	return a.region, nil
}

// A getter calls a declared poll.
package wrong

import "pollinhotpath/declared/framework"

type Atlas struct {
	indexed func() bool
	region  string
}

func (a *Atlas) Region() (string, error) {
	if err := framework.Insist(a.indexed); err != nil { // want `Region.*\(poll-in-getter\)`
		return "", err
	}
	return a.region, nil
}

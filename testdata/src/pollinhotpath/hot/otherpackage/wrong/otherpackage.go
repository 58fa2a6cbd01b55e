// Only this package knows that the waiting function is called in a loop, so it has the finding.
package wrong

import (
	"log"

	"pollinhotpath/hot/otherpackage/survey"
)

func Label(s *survey.Survey, parcels []string) {
	for _, parcel := range parcels {
		region, err := s.AwaitRegion() // want `AwaitRegion.*up to 1m0s.*\(poll-in-getter\)`
		log.Print(parcel, region, err)
	}
}

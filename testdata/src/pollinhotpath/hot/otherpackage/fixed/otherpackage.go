// The call is made once.
package fixed

import (
	"log"

	"pollinhotpath/hot/otherpackage/survey"
)

func Label(s *survey.Survey, parcels []string) {
	region, err := s.AwaitRegion()
	for _, parcel := range parcels {
		log.Print(parcel, region, err)
	}
}

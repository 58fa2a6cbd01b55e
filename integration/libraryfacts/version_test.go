package libraryfacts

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"pgregory.net/rapid"

	"github.com/startuplint/startuplint/gate/kubegate"
)

// kubegate compares versions itself, because its oldest apimachinery cannot.
func TestTrackOrdersVersionsAsApimachineryDoes(t *testing.T) {
	versions := rapid.OneOf(rapid.StringMatching(`[1-9][0-9]{0,30}`), rapid.StringMatching(`[-+0-9a]{0,3}`))
	const pairs = 500
	inBubble(t, func(t *testing.T, f *fixture) {
		source := kubegate.Source[*corev1.Node]{
			Name:     "n",
			Informer: f.factory.Core().V1().Nodes().Informer(),
			Read: func(ctx context.Context) (*corev1.Node, error) {
				<-ctx.Done()
				return nil, ctx.Err()
			},
		}
		f.start()
		for seed := range pairs {
			first, second := versions.Example(2*seed), versions.Example(2*seed+1)
			want := first
			if order, err := resourceversion.CompareResourceVersion(second, first); err == nil && order > 0 {
				want = second
			}

			tracked, err := kubegate.Track(t.Context(), "node", 0, source)
			require.NoError(t, err)
			for _, version := range []string{first, second} {
				tracked.Observe(&corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: "n", ResourceVersion: version}})
			}
			node, err := tracked.Get()
			require.NoError(t, err)
			require.Equal(t, want, node.ResourceVersion, "after %q and then %q", first, second)
		}
	})
}

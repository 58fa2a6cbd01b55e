// Package orchard holds the custom resources of the test programs, and stands in for the code generated from them.
package orchard

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

type Tree struct {
	metav1.TypeMeta
	metav1.ObjectMeta
	Variety string
}

type Plot struct {
	metav1.TypeMeta
	metav1.ObjectMeta
	Capacity int
}

package host

import (
	"context"
	"encoding/json"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
)

const publishTimeout = 10 * time.Second

// InitialNode returns the node as the agent registers it. The cluster's
// administrator adds more labels later.
func (c Config) InitialNode() *corev1.Node {
	return &corev1.Node{ObjectMeta: metav1.ObjectMeta{
		Name:   c.NodeName,
		Labels: map[string]string{corev1.LabelHostname: c.NodeName},
	}}
}

// OnlyOwnNode narrows a list or a watch to the agent's node.
func (c Config) OnlyOwnNode(options *metav1.ListOptions) {
	options.FieldSelector = fields.OneTermEqualSelector(metav1.ObjectNameField, c.NodeName).String()
}

// PublishStatus reports the node as ready, or as not ready if there is a
// problem. It registers the node if it is missing, and returns what was stored.
func (c Config) PublishStatus(ctx context.Context, problem error) (*corev1.Node, error) {
	ctx, cancel := context.WithTimeout(ctx, publishTimeout)
	defer cancel()

	conditions := []corev1.NodeCondition{readyCondition(problem)}
	patch, err := json.Marshal(map[string]map[string][]corev1.NodeCondition{"status": {"conditions": conditions}})
	if err != nil {
		return nil, err
	}
	nodes := c.Client.CoreV1().Nodes()
	node, err := nodes.PatchStatus(ctx, c.NodeName, patch)
	if apierrors.IsNotFound(err) {
		node = c.InitialNode()
		node.Status.Conditions = conditions
		return nodes.Create(ctx, node, metav1.CreateOptions{})
	}
	return node, err
}

func readyCondition(problem error) corev1.NodeCondition {
	condition := corev1.NodeCondition{
		Type:              corev1.NodeReady,
		Status:            corev1.ConditionTrue,
		Message:           "the runtime is healthy",
		LastHeartbeatTime: metav1.Now(),
	}
	if problem != nil {
		condition.Status, condition.Message = corev1.ConditionFalse, problem.Error()
	}
	return condition
}

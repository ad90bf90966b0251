package controller

import (
	"net/netip"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"crd-playground/tests/operator/check"
)

func TestASiteOwnsADeploymentAndAService(t *testing.T) {
	site := published(t)
	var deployment appsv1.Deployment
	check.OK(t, admin.Get(t.Context(), client.ObjectKeyFromObject(site), &deployment))
	check.Equal(t, metav1.IsControlledBy(&deployment, site), true)
	check.Equal(t, deployment.Spec.Strategy.RollingUpdate.MaxSurge.String(), "25%")
	server := deployment.Spec.Template.Spec.Containers[0]
	check.Equal(t, server.Image, "nginx:1.27")
	check.Equal(t, server.Resources.Requests.Cpu().String(), "100m")
	check.Equal(t, server.ReadinessProbe.PeriodSeconds, 10)

	var service corev1.Service
	check.OK(t, admin.Get(t.Context(), client.ObjectKeyFromObject(site), &service))
	check.Equal(t, netip.MustParsePrefix("10.0.0.0/24").Contains(netip.MustParseAddr(service.Spec.ClusterIP)), true)
}

func TestTheDeploymentFollowsTheSiteAndDriftIsUndone(t *testing.T) {
	site := published(t)
	check.OK(t, mergePatch(t, site, `{"spec":{"replicas":3}}`))
	var deployment appsv1.Deployment
	hasThree := func() bool { return *deployment.Spec.Replicas == 3 }
	await(t, site, &deployment, "the change", hasThree)
	check.OK(t, mergePatch(t, &deployment, `{"spec":{"replicas":9}}`))
	await(t, site, &deployment, "the repair", hasThree)
	check.Equal(t, deployment.Generation, 4)
}

func TestStatusFollowsTheDeployment(t *testing.T) {
	site := published(t)
	check.Equal(t, meta.IsStatusConditionFalse(site.Status.Conditions, "Ready"), true)
	deployment := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: site.Namespace, Name: site.Name}}
	ready := client.RawPatch(client.Merge.Type(), []byte(`{"status":{"replicas":1,"readyReplicas":1}}`))
	check.OK(t, admin.Status().Patch(t.Context(), deployment, ready))
	await(t, site, site, "readiness", func() bool { return meta.IsStatusConditionTrue(site.Status.Conditions, "Ready") })
	check.Equal(t, site.Generation, 1)
}

func TestAnEventIsRecorded(t *testing.T) {
	site := published(t)
	var events corev1.EventList
	check.Eventually(t, "an event", func() bool {
		about := client.MatchingFields{"involvedObject.uid": string(site.UID)}
		check.OK(t, admin.List(t.Context(), &events, client.InNamespace(site.Namespace), about))
		return len(events.Items) > 0
	})
	check.Equal(t, events.Items[0].Message, "Publishing nginx")
}

func TestTheFinalizerRunsAndNothingCollectsGarbage(t *testing.T) {
	site := published(t)
	key := client.ObjectKeyFromObject(site)
	check.Equal(t, site.Finalizers, []string{finalizer})
	check.OK(t, admin.Delete(t.Context(), site))
	check.Eventually(t, "the deletion", func() bool { return apierrors.IsNotFound(admin.Get(t.Context(), key, site)) })
	check.Refused(t, admin.Get(t.Context(), key, &corev1.Service{}), `services "blog" not found`)
	check.OK(t, admin.Get(t.Context(), key, &appsv1.Deployment{}))
}

func TestTheOperatorIsElected(t *testing.T) {
	published(t)
	var lease coordinationv1.Lease
	check.OK(t, admin.Get(t.Context(), client.ObjectKey{Namespace: metav1.NamespaceDefault, Name: leaseName}, &lease))
	check.Equal(t, *lease.Spec.HolderIdentity != "", true)
	check.Equal(t, *lease.Spec.LeaseDurationSeconds, 15)
}

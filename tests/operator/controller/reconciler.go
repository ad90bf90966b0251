package controller

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/events"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	v1 "crd-playground/tests/operator/api/v1"
)

const (
	finalizer  = "web.example.com/withdraw"
	fieldOwner = client.FieldOwner("site-operator")
)

type reconciler struct {
	client.Client
	events events.EventRecorder
}

func (r *reconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	var site v1.Site
	if err := r.Get(ctx, request.NamespacedName, &site); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !site.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, r.withdraw(ctx, &site)
	}
	return ctrl.Result{}, r.publish(ctx, &site)
}

func (r *reconciler) publish(ctx context.Context, site *v1.Site) error {
	if controllerutil.AddFinalizer(site, finalizer) {
		if err := r.Update(ctx, site); err != nil {
			return err
		}
		r.events.Eventf(site, nil, corev1.EventTypeNormal, "Adopted", "Publish", "Publishing %s", site.Spec.Repository)
	}
	if err := r.Apply(ctx, service(site), fieldOwner); err != nil {
		return err
	}
	// Apply fills in what the server holds, status included.
	applied := deployment(site)
	if err := r.Apply(ctx, applied, fieldOwner, client.ForceOwnership); err != nil {
		return err
	}

	ready := metav1.Condition{
		Type:               "Ready",
		Status:             metav1.ConditionFalse,
		Reason:             string(appsv1.DeploymentProgressing),
		ObservedGeneration: site.Generation,
	}
	if status := applied.Status; status != nil && status.ReadyReplicas != nil && *status.ReadyReplicas >= site.Spec.Replicas {
		ready.Status, ready.Reason = metav1.ConditionTrue, string(appsv1.DeploymentAvailable)
	}
	if !meta.SetStatusCondition(&site.Status.Conditions, ready) {
		return nil
	}
	return r.Status().Update(ctx, site)
}

// withdraw stops traffic before the Site goes. The Deployment is left to the garbage collector.
func (r *reconciler) withdraw(ctx context.Context, site *v1.Site) error {
	published := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: site.Namespace, Name: site.Name}}
	if err := r.Delete(ctx, published); client.IgnoreNotFound(err) != nil {
		return err
	}
	if !controllerutil.RemoveFinalizer(site, finalizer) {
		return nil
	}
	return client.IgnoreNotFound(r.Update(ctx, site))
}

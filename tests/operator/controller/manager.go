// Package controller is a small operator, written as kubebuilder would lay it out. It exists for its envtest suite,
// which must pass unchanged on Kubernetes' binaries and on ours.
package controller

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"

	v1 "crd-playground/tests/operator/api/v1"
)

// Register adds the reconciler and the defaulting, validating and conversion webhooks to a manager.
func Register(manager ctrl.Manager) error {
	webhook := &siteWebhook{api: manager.GetAPIReader()}
	err := ctrl.NewWebhookManagedBy(manager, &v1.Site{}).WithDefaulter(webhook).WithValidator(webhook).Complete()
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(manager).
		For(&v1.Site{}).
		Owns(&appsv1.Deployment{}).
		Owns(&corev1.Service{}).
		Complete(&reconciler{Client: manager.GetClient(), events: manager.GetEventRecorder("site-operator")})
}

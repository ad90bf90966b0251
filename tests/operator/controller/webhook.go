package controller

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	v1 "crd-playground/tests/operator/api/v1"
)

const (
	// On a namespace, this label demands pinned tags.
	productionLabel = "web.example.com/production"
	// On a Site, this label forbids its deletion.
	protectedLabel = "web.example.com/protected"
)

type siteWebhook struct {
	// Uncached, so that the API server is called back while it waits for the webhook.
	api client.Reader
}

func (*siteWebhook) Default(_ context.Context, site *v1.Site) error {
	if site.Spec.Tag == "" {
		site.Spec.Tag = "stable"
	}
	return nil
}

func (webhook *siteWebhook) ValidateCreate(ctx context.Context, site *v1.Site) (admission.Warnings, error) {
	if site.Spec.Tag != "latest" {
		return nil, nil
	}
	var namespace corev1.Namespace
	if err := webhook.api.Get(ctx, client.ObjectKey{Name: site.Namespace}, &namespace); err != nil {
		return nil, err
	}
	if namespace.Labels[productionLabel] != "true" {
		return admission.Warnings{"the tag latest changes over time"}, nil
	}
	problem := field.Invalid(field.NewPath("spec", "tag"), site.Spec.Tag, "must be pinned in production")
	return nil, apierrors.NewInvalid(v1.GroupVersion.WithKind("Site").GroupKind(), site.Name, field.ErrorList{problem})
}

func (webhook *siteWebhook) ValidateUpdate(ctx context.Context, _, site *v1.Site) (admission.Warnings, error) {
	return webhook.ValidateCreate(ctx, site)
}

func (*siteWebhook) ValidateDelete(_ context.Context, site *v1.Site) (admission.Warnings, error) {
	if site.Labels[protectedLabel] == "true" {
		return nil, errors.New("the site is protected")
	}
	return nil, nil
}

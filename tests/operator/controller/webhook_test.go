package controller

import (
	"context"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	v1 "crd-playground/tests/operator/api/v1"
	"crd-playground/tests/operator/api/v1alpha1"
	"crd-playground/tests/operator/check"
)

const denied = `admission webhook "validate.web.example.com" denied the request: `

type warnings []string

func (heard *warnings) HandleWarningHeaderWithContext(_ context.Context, _ int, _, text string) {
	*heard = append(*heard, text)
}

func TestTheSchemaAndTheWebhookBothDefault(t *testing.T) {
	site := newSite(namespace(t, nil), "")
	check.OK(t, admin.Create(t.Context(), site))
	check.Equal(t, site.Spec, v1.SiteSpec{Repository: "nginx", Tag: "stable", Replicas: 1})
}

func TestTheWebhookReadsTheNamespaceAndThenWarnsOrDenies(t *testing.T) {
	var heard warnings
	config := rest.CopyConfig(environment.Config)
	config.WarningHandlerWithContext = &heard
	listener, err := client.New(config, client.Options{})
	check.OK(t, err)
	check.OK(t, listener.Create(t.Context(), newSite(namespace(t, nil), "latest")))
	check.Equal(t, heard, warnings{"the tag latest changes over time"})

	site := newSite(namespace(t, map[string]string{productionLabel: "true"}), "latest")
	err = admin.Create(t.Context(), site)
	check.Refused(t, err, denied+`Site.web.example.com "blog" is invalid: spec.tag: Invalid value: "latest": must be pinned in production`)
	check.Equal(t, apierrors.IsInvalid(err) && apierrors.HasStatusCause(err, metav1.CauseTypeFieldValueInvalid), true)
	check.Equal(t, apierrors.IsNotFound(admin.Get(t.Context(), client.ObjectKeyFromObject(site), site)), true)
}

func TestUpdatesAndDeletesAreValidated(t *testing.T) {
	site := published(t)
	check.Refused(t, mergePatch(t, site, `{"spec":{"repository":"httpd"}}`),
		`Site.web.example.com "blog" is invalid: spec.repository: Invalid value: "string": the repository is immutable`)
	check.OK(t, mergePatch(t, site, `{"metadata":{"labels":{"`+protectedLabel+`":"true"}}}`))
	check.Refused(t, admin.Delete(t.Context(), site), denied+"the site is protected")
}

func TestAnOlderVersionIsConvertedInWritesReadsListsAndWatches(t *testing.T) {
	home := namespace(t, nil)
	old := &v1alpha1.Site{
		ObjectMeta: metav1.ObjectMeta{Namespace: home, Name: "archive"},
		Spec:       v1alpha1.SiteSpec{Image: "httpd"},
	}
	check.OK(t, admin.Create(t.Context(), old))
	check.Equal(t, old.Spec.Image, "httpd:stable")
	check.OK(t, admin.Create(t.Context(), newSite(home, "1.27")))

	var list v1alpha1.SiteList
	check.OK(t, admin.List(t.Context(), &list, client.InNamespace(home)))
	var images []string
	for _, site := range list.Items {
		images = append(images, site.Spec.Image)
	}
	check.Equal(t, images, []string{"httpd:stable", "nginx:1.27"})

	since := &client.ListOptions{Namespace: home, Raw: &metav1.ListOptions{ResourceVersion: list.ResourceVersion}}
	watcher, err := admin.Watch(t.Context(), &list, since)
	check.OK(t, err)
	defer watcher.Stop()
	check.OK(t, mergePatch(t, old, `{"spec":{"image":"httpd:2.4"}}`))
	var stored v1.Site
	check.OK(t, admin.Get(t.Context(), client.ObjectKeyFromObject(old), &stored))
	check.Equal(t, stored.Spec, v1.SiteSpec{Repository: "httpd", Tag: "2.4", Replicas: 1})
	for event := range watcher.ResultChan() {
		check.Equal(t, event.Type, watch.Modified)
		if site, ok := event.Object.(*v1alpha1.Site); ok && site.Spec.Image == "httpd:2.4" {
			return
		}
	}
	t.Error("the watch ended without the change")
}

func TestARestrictedUserHasOnlyTheRoleOfTheirGroup(t *testing.T) {
	home := metav1.ObjectMeta{Namespace: namespace(t, nil), Name: "site-readers"}
	check.OK(t, admin.Create(t.Context(), &rbacv1.Role{
		ObjectMeta: home,
		Rules:      []rbacv1.PolicyRule{{APIGroups: []string{v1.GroupVersion.Group}, Resources: []string{"sites"}, Verbs: []string{"list"}}},
	}))
	check.OK(t, admin.Create(t.Context(), &rbacv1.RoleBinding{
		ObjectMeta: home,
		RoleRef:    rbacv1.RoleRef{Kind: "Role", Name: home.Name},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.GroupKind, Name: "readers"}},
	}))
	user, err := environment.AddUser(envtest.User{Name: "reader", Groups: []string{"staff", "readers"}}, nil)
	check.OK(t, err)
	reader, err := client.New(user.Config(), client.Options{})
	check.OK(t, err)

	check.Eventually(t, "the binding takes effect", func() bool {
		return reader.List(t.Context(), &v1.SiteList{}, client.InNamespace(home.Namespace)) == nil
	})
	check.Refused(t, reader.Create(t.Context(), newSite(home.Namespace, "1.27")),
		`sites.web.example.com is forbidden: User "reader" cannot create resource "sites" in API group "web.example.com" in the namespace "`+home.Namespace+`"`)
}

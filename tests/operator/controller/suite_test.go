package controller

import (
	"context"
	"errors"
	"log"
	"testing"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes/scheme"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	metrics "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/webhook"

	v1 "crd-playground/tests/operator/api/v1"
	"crd-playground/tests/operator/api/v1alpha1"
	"crd-playground/tests/operator/check"
)

const leaseName = "site-operator"

var (
	environment = &envtest.Environment{
		CRDDirectoryPaths:     []string{"../config/crd.yaml"},
		WebhookInstallOptions: envtest.WebhookInstallOptions{Paths: []string{"../config/webhooks.yaml"}},
	}
	admin client.WithWatch
)

func TestMain(m *testing.M) {
	ctrl.SetLogger(logr.Discard())
	if err := errors.Join(v1.AddToScheme(scheme.Scheme), v1alpha1.AddToScheme(scheme.Scheme)); err != nil {
		log.Fatal(err)
	}
	if err := errors.Join(runWithOperator(m), environment.Stop()); err != nil {
		log.Fatal(err)
	}
}

func runWithOperator(m *testing.M) error {
	config, err := environment.Start()
	if err != nil {
		return err
	}
	if admin, err = client.NewWithWatch(config, client.Options{}); err != nil {
		return err
	}
	hooks := &environment.WebhookInstallOptions
	manager, err := ctrl.NewManager(config, ctrl.Options{
		LeaderElection:          true,
		LeaderElectionID:        leaseName,
		LeaderElectionNamespace: metav1.NamespaceDefault,
		Metrics:                 metrics.Options{BindAddress: "0"},
		WebhookServer: webhook.NewServer(webhook.Options{
			Host:    hooks.LocalServingHost,
			Port:    hooks.LocalServingPort,
			CertDir: hooks.LocalServingCertDir,
		}),
	})
	if err != nil {
		return err
	}
	if err := Register(manager); err != nil {
		return err
	}

	ctx, stop := context.WithCancel(context.Background())
	stopped := make(chan error)
	go func() { stopped <- manager.Start(ctx) }()
	// A real server takes a moment to notice new webhook configurations.
	err = wait.PollUntilContextTimeout(ctx, 5*time.Millisecond, time.Minute, true, areWebhooksCalled)
	if err == nil {
		m.Run()
	}
	stop()
	return errors.Join(err, <-stopped)
}

func areWebhooksCalled(ctx context.Context) (bool, error) {
	site := newSite(metav1.NamespaceDefault, "")
	return admin.Create(ctx, site, client.DryRunAll) == nil && site.Spec.Tag != "", nil
}

// namespace gives a test a place of its own.
func namespace(t *testing.T, labels map[string]string) string {
	t.Helper()
	created := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "test-", Labels: labels}}
	check.OK(t, admin.Create(t.Context(), created))
	return created.Name
}

func newSite(namespace, tag string) *v1.Site {
	return &v1.Site{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "blog"},
		Spec:       v1.SiteSpec{Repository: "nginx", Tag: tag},
	}
}

// await reads the object of the site's name until it exists and the condition holds.
func await(t *testing.T, site, object client.Object, state string, holds func() bool) {
	t.Helper()
	check.Eventually(t, state, func() bool {
		return admin.Get(t.Context(), client.ObjectKeyFromObject(site), object) == nil && holds()
	})
}

// published creates a site, and returns it once the reconciler has done all that it can.
func published(t *testing.T) *v1.Site {
	t.Helper()
	site := newSite(namespace(t, nil), "1.27")
	check.OK(t, admin.Create(t.Context(), site))
	await(t, site, site, "a condition", func() bool { return len(site.Status.Conditions) > 0 })
	return site
}

func mergePatch(t *testing.T, object client.Object, patch string) error {
	return admin.Patch(t.Context(), object, client.RawPatch(client.Merge.Type(), []byte(patch)))
}

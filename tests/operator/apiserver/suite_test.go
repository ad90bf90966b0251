// Package apiserver_test holds what an envtest user may rely on beyond one operator's needs. Every expected message is
// Kubernetes' own: the tests pass unchanged on its binaries.
package apiserver_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/json"
	"encoding/pem"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/go-logr/logr"
	admissionv1 "k8s.io/api/admission/v1"
	registration "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	logging "sigs.k8s.io/controller-runtime/pkg/log"

	"crd-playground/tests/operator/check"
)

var (
	environment = &envtest.Environment{}
	admin       client.Client
)

func TestMain(m *testing.M) {
	logging.SetLogger(logr.Discard())
	config, err := environment.Start()
	if err == nil {
		admin, err = client.New(config, client.Options{})
	}
	if err == nil {
		m.Run()
	}
	if err := errors.Join(err, environment.Stop()); err != nil {
		log.Fatal(err)
	}
}

// selfSigned makes a certificate for 127.0.0.1 that is its own authority, and gives it in PEM too.
func selfSigned(t *testing.T, edit func(*x509.Certificate)) (tls.Certificate, []byte) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	check.OK(t, err)
	template := &x509.Certificate{
		Subject:               pkix.Name{CommonName: "webhook"},
		IPAddresses:           []net.IP{net.IPv4(127, 0, 0, 1)},
		NotAfter:              time.Now().Add(time.Hour),
		NotBefore:             time.Unix(0, 0),
		IsCA:                  true,
		BasicConstraintsValid: true,
	}
	if edit != nil {
		edit(template)
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	check.OK(t, err)
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})
}

// serve starts a webhook server on loopback, and gives the way to it.
func serve(t *testing.T, handler http.HandlerFunc, edit func(*x509.Certificate)) registration.WebhookClientConfig {
	certificate, bundle := selfSigned(t, edit)
	server := httptest.NewUnstartedServer(handler)
	server.TLS = &tls.Config{Certificates: []tls.Certificate{certificate}}
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	t.Cleanup(server.Close)
	return registration.WebhookClientConfig{URL: new(server.URL + "/hook"), CABundle: bundle}
}

// admitting answers a review with what decide returns, and fills in the UID if that has none.
func admitting(decide func(*admissionv1.AdmissionRequest) admissionv1.AdmissionResponse) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var review admissionv1.AdmissionReview
		if err := json.NewDecoder(r.Body).Decode(&review); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		response := decide(review.Request)
		if response.UID == "" {
			response.UID = review.Request.UID
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(admissionv1.AdmissionReview{TypeMeta: review.TypeMeta, Response: &response})
	}
}

func answering(response admissionv1.AdmissionResponse) http.HandlerFunc {
	return admitting(func(*admissionv1.AdmissionRequest) admissionv1.AdmissionResponse { return response })
}

func patch(steps string) admissionv1.AdmissionResponse {
	return admissionv1.AdmissionResponse{Allowed: true, Patch: []byte(steps), PatchType: new(admissionv1.PatchTypeJSONPatch)}
}

// hook is a webhook for the ConfigMaps that register returns.
func hook(name string, config registration.WebhookClientConfig) registration.MutatingWebhook {
	return registration.MutatingWebhook{
		Name:                    name + ".example.com",
		ClientConfig:            config,
		SideEffects:             new(registration.SideEffectClassNone),
		AdmissionReviewVersions: []string{"v1"},
		Rules: []registration.RuleWithOperations{{
			Operations: []registration.OperationType{registration.Create, registration.Update},
			Rule:       registration.Rule{APIGroups: []string{""}, APIVersions: []string{"v1"}, Resources: []string{"configmaps"}},
		}},
	}
}

// register installs mutating webhooks for one new namespace, and returns a ConfigMap to create there.
func register(t *testing.T, hooks ...registration.MutatingWebhook) *corev1.ConfigMap {
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "test-"}}
	check.OK(t, admin.Create(t.Context(), namespace))
	// A real server takes a moment to notice a configuration. This first webhook shows when it has.
	probe := hook("probe", serve(t, answering(admissionv1.AdmissionResponse{}), nil))
	probe.MatchConditions = []registration.MatchCondition{{Name: "probe", Expression: "request.name == 'probe'"}}
	hooks = append([]registration.MutatingWebhook{probe}, hooks...)
	for i := range hooks {
		hooks[i].NamespaceSelector = &metav1.LabelSelector{MatchLabels: namespace.Labels}
	}
	check.OK(t, admin.Create(t.Context(), &registration.MutatingWebhookConfiguration{
		ObjectMeta: metav1.ObjectMeta{Name: namespace.Name},
		Webhooks:   hooks,
	}))
	check.Eventually(t, "the webhooks are called", func() bool {
		return admin.Create(t.Context(), configMap(namespace.Name, "probe"), client.DryRunAll) != nil
	})
	return configMap(namespace.Name, "notes")
}

func configMap(namespace, name string) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}, Data: map[string]string{"a": "1"}}
}

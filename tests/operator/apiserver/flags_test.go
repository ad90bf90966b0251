package apiserver_test

import (
	"crypto/x509"
	"encoding/pem"
	"testing"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"crd-playground/tests/operator/check"
)

func statusOf(t *testing.T, config *rest.Config, path string) (code int) {
	kubernetes.NewForConfigOrDie(config).RESTClient().Get().AbsPath(path).Do(t.Context()).StatusCode(&code)
	return code
}

func TestOnlyHealthAndVersionNeedNoCredentials(t *testing.T) {
	anonymous := rest.AnonymousClientConfig(environment.Config)
	for path, want := range map[string]int{
		"/healthz": 200, "/livez": 200, "/readyz": 200, "/version": 200,
		"/api": 403, "/openapi/v2": 403, "/api/v1/secrets": 403,
	} {
		check.Equal(t, statusOf(t, anonymous, path), want)
	}
	anonymous.Impersonate.UserName = "admin"
	check.Equal(t, statusOf(t, anonymous, "/version"), 403)
}

func TestACertificateNamesItsUserIfTheAuthoritySignedIt(t *testing.T) {
	var review authenticationv1.SelfSubjectReview
	check.OK(t, admin.Create(t.Context(), &review))
	check.Equal(t, review.Status.UserInfo.Username, "admin")
	check.Equal(t, review.Status.UserInfo.Groups, []string{"system:masters", "system:authenticated"})

	forged, certificate := selfSigned(t, func(c *x509.Certificate) { c.Subject.Organization = []string{"system:masters"} })
	key, err := x509.MarshalPKCS8PrivateKey(forged.PrivateKey)
	check.OK(t, err)
	config := rest.AnonymousClientConfig(environment.Config)
	config.CertData, config.KeyData = certificate, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})
	check.Equal(t, statusOf(t, config, "/api"), 401)

	config = rest.AnonymousClientConfig(environment.Config)
	config.BearerToken = "guess"
	check.Equal(t, statusOf(t, config, "/api"), 401)
}

func TestServicesGetAddressesFromTheRange(t *testing.T) {
	var own corev1.Service
	check.Eventually(t, "the server's own Service", func() bool {
		return admin.Get(t.Context(), client.ObjectKey{Namespace: "default", Name: "kubernetes"}, &own) == nil
	})
	check.Equal(t, own.Spec.ClusterIP, "10.0.0.1")
	outside := &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "outside"},
		Spec:       corev1.ServiceSpec{ClusterIP: "10.96.0.9", Ports: []corev1.ServicePort{{Port: 80}}},
	}
	check.Refused(t, admin.Create(t.Context(), outside),
		`Service "outside" is invalid: spec.clusterIPs: Invalid value: ["10.96.0.9"]: failed to allocate IP 10.96.0.9: the provided network does not match the current range`)
}

func TestNoControllersRunAndPodsNeedNoServiceAccount(t *testing.T) {
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "idle"}}
	check.OK(t, admin.Create(t.Context(), namespace))
	pod := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace.Name, Name: "web"},
		Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "web", Image: "nginx"}}},
	}
	check.OK(t, admin.Create(t.Context(), pod))
	check.Equal(t, pod.Spec.ServiceAccountName, "")
	check.Equal(t, len(pod.Spec.Tolerations), 2)

	var accounts corev1.ServiceAccountList
	check.OK(t, admin.List(t.Context(), &accounts))
	check.Equal(t, len(accounts.Items), 0)
	check.OK(t, admin.Delete(t.Context(), namespace))
	check.OK(t, admin.Get(t.Context(), client.ObjectKeyFromObject(namespace), namespace))
	check.Equal(t, namespace.Status.Phase, corev1.NamespaceTerminating)
}

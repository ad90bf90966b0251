package apiserver_test

import (
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	certificates "k8s.io/api/certificates/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"crd-playground/tests/operator/check"
)

func TestANameSelectsInEveryNamespace(t *testing.T) {
	// One namespace sorts before the name, and one after it.
	for _, namespace := range []string{"early", "late"} {
		check.OK(t, admin.Create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}}))
		check.OK(t, admin.Create(t.Context(), configMap(namespace, "in-between")))
	}
	var found corev1.ConfigMapList
	check.OK(t, admin.List(t.Context(), &found, client.MatchingFields{"metadata.name": "in-between"}))
	check.Equal(t, len(found.Items), 2)
}

func TestAnAppliedScaleNeedsNoName(t *testing.T) {
	labels := map[string]string{"app": "web"}
	deployment := &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: "web"},
		Spec: appsv1.DeploymentSpec{
			Selector: &metav1.LabelSelector{MatchLabels: labels},
			Template: corev1.PodTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{Labels: labels},
				Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "web", Image: "nginx"}}},
			},
		},
	}
	check.OK(t, admin.Create(t.Context(), deployment))
	scale := client.RawPatch("application/apply-patch+yaml", []byte(`{"apiVersion":"autoscaling/v1","kind":"Scale","spec":{"replicas":3}}`))
	check.OK(t, admin.SubResource("scale").Patch(t.Context(), deployment.DeepCopy(), scale, client.FieldOwner("scaler"), client.ForceOwnership))
	check.OK(t, admin.Get(t.Context(), client.ObjectKeyFromObject(deployment), deployment))
	check.Equal(t, *deployment.Spec.Replicas, 3)
}

func TestAnApprovalWritesOnlyConditionsAndDatesThem(t *testing.T) {
	own, issued := selfSigned(t, nil)
	der, err := x509.CreateCertificateRequest(rand.Reader, &x509.CertificateRequest{}, own.PrivateKey)
	check.OK(t, err)
	request := &certificates.CertificateSigningRequest{
		ObjectMeta: metav1.ObjectMeta{Name: "client"},
		Spec: certificates.CertificateSigningRequestSpec{
			SignerName: "example.com/signer",
			Request:    pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE REQUEST", Bytes: der}),
			Usages:     []certificates.KeyUsage{certificates.UsageClientAuth},
		},
	}
	check.OK(t, admin.Create(t.Context(), request))

	request.Spec.SignerName, request.Status.Certificate = "example.com/other", issued
	request.Status.Conditions = []certificates.CertificateSigningRequestCondition{{Type: certificates.CertificateApproved, Status: corev1.ConditionTrue}}
	check.OK(t, admin.SubResource("approval").Update(t.Context(), request))
	var stored certificates.CertificateSigningRequest
	check.OK(t, admin.Get(t.Context(), client.ObjectKeyFromObject(request), &stored))
	check.Equal(t, stored.Spec.SignerName, "example.com/signer")
	check.Equal(t, len(stored.Status.Certificate), 0)
	approval := stored.Status.Conditions[0]
	check.Equal(t, approval.Type, certificates.CertificateApproved)
	check.Equal(t, approval.LastUpdateTime.IsZero() || approval.LastTransitionTime.IsZero(), false)
}

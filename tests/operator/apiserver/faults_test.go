package apiserver_test

import (
	"crypto/x509"
	"fmt"
	"io"
	"net"
	"net/http"
	"regexp"
	"testing"
	"time"

	admissionv1 "k8s.io/api/admission/v1"
	registration "k8s.io/api/admissionregistration/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"crd-playground/tests/operator/check"
)

const (
	failed      = `500 Internal error occurred: failed calling webhook "faulty.example.com": `
	notCalled   = failed + "failed to call webhook: "
	notPosted   = notCalled + `Post "https://127.0.0.1:PORT/hook?timeout=10s": `
	notTrusted  = notPosted + "tls: failed to verify certificate: x509: "
	notAnObject = notCalled + `couldn't get version/kind; json parse error: json: cannot unmarshal %s into Go value of type struct { APIVersion string "json:\"apiVersion,omitempty\""; Kind string "json:\"kind,omitempty\"" }`
	invalid     = failed + "received invalid webhook response: "
)

// refusal gives an error's code and message, without what differs from run to run.
func refusal(err error) string {
	status, ok := err.(apierrors.APIStatus)
	if !ok {
		return fmt.Sprintf("no refusal: %v", err)
	}
	text := fmt.Sprint(status.Status().Code, " ", err)
	text = regexp.MustCompile(`(127\.0\.0\.1):\d+`).ReplaceAllString(text, "$1:PORT")
	text = regexp.MustCompile(`current time \S+`).ReplaceAllString(text, "current time NOW")
	return regexp.MustCompile(`[0-9a-f-]{36}`).ReplaceAllString(text, "UID")
}

func writing(code int, contentType, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		w.WriteHeader(code)
		_, _ = io.WriteString(w, body)
	}
}

func writingJSON(body string) http.HandlerFunc { return writing(200, "application/json", body) }

func hanging(_ http.ResponseWriter, r *http.Request) {
	_, _ = io.ReadAll(r.Body)
	<-r.Context().Done()
}

func dropping(_ http.ResponseWriter, r *http.Request) {
	_, _ = io.ReadAll(r.Body)
	panic(http.ErrAbortHandler)
}

func TestAFaultyAdmissionWebhookGivesKubernetesErrorAndNothingIsStored(t *testing.T) {
	allow := answering(admissionv1.AdmissionResponse{Allowed: true})
	_, namesake := selfSigned(t, nil)
	_, stranger := selfSigned(t, func(c *x509.Certificate) { c.Subject.CommonName = "stranger" })
	review := `{"apiVersion":"admission.k8s.io/v1","kind":"AdmissionReview"`
	for name, fault := range map[string]struct {
		handler     http.HandlerFunc
		certificate func(*x509.Certificate)
		edit        func(*registration.MutatingWebhook)
		want        string
	}{
		"hangs": {
			handler: hanging,
			edit:    func(h *registration.MutatingWebhook) { h.TimeoutSeconds = new(int32(1)) },
			want:    notCalled + `Post "https://127.0.0.1:PORT/hook?timeout=1s": context deadline exceeded`,
		},
		"drops the connection": {handler: dropping, want: notPosted + "EOF"},
		"is not listening": {
			edit: func(h *registration.MutatingWebhook) {
				listener, err := net.Listen("tcp", "127.0.0.1:0")
				check.OK(t, err)
				h.ClientConfig.URL = new("https://" + listener.Addr().String() + "/hook")
				check.OK(t, listener.Close())
			},
			want: notPosted + "dial tcp 127.0.0.1:PORT: connect: connection refused",
		},

		"has another authority": {
			edit: func(h *registration.MutatingWebhook) { h.ClientConfig.CABundle = stranger },
			want: notTrusted + "certificate signed by unknown authority",
		},
		"has another authority of the same name": {
			edit: func(h *registration.MutatingWebhook) { h.ClientConfig.CABundle = namesake },
			want: notTrusted + `certificate signed by unknown authority (possibly because of "x509: ECDSA verification failure" while trying to verify candidate authority certificate "webhook")`,
		},
		"has no bundle": {
			edit: func(h *registration.MutatingWebhook) { h.ClientConfig.CABundle = nil },
			want: notTrusted + "certificate signed by unknown authority",
		},
		"has a bundle that is no PEM": {
			edit: func(h *registration.MutatingWebhook) { h.ClientConfig.CABundle = []byte("\n") },
			want: failed + "could not get REST client: unable to load root certificates: unable to parse bytes as PEM block",
		},
		"has a certificate without addresses": {
			certificate: func(c *x509.Certificate) { c.IPAddresses, c.DNSNames = nil, []string{"hook.system.svc"} },
			want:        notTrusted + "cannot validate certificate for 127.0.0.1 because it doesn't contain any IP SANs",
		},
		"has a certificate for other addresses": {
			certificate: func(c *x509.Certificate) { c.IPAddresses = []net.IP{net.IPv4(127, 0, 0, 2), net.IPv6loopback} },
			want:        notTrusted + "certificate is valid for 127.0.0.2, ::1, not 127.0.0.1",
		},
		"has an expired certificate": {
			certificate: func(c *x509.Certificate) { c.NotAfter = time.Unix(1e9, 0) },
			want:        notTrusted + "certificate has expired or is not yet valid: current time NOW is after 2001-09-09T01:46:40Z",
		},

		"crashes":            {handler: writing(500, "text/plain", "oops\n"), want: notCalled + `an error on the server ("oops") has prevented the request from succeeding`},
		"crashes in JSON":    {handler: writing(500, "application/json", "{}"), want: notCalled + `an error on the server ("unknown") has prevented the request from succeeding`},
		"lacks the path":     {handler: http.NotFound, want: notCalled + "the server could not find the requested resource"},
		"is unavailable":     {handler: writing(503, "text/plain", "later"), want: notCalled + "the server is currently unable to handle the request"},
		"fails with Status":  {handler: writing(400, "application/json", `{"apiVersion":"v1","kind":"Status","status":"Failure","message":"no"}`), want: notCalled + "no"},
		"forbids":            {handler: writing(403, "text/plain", "keep out"), want: notCalled + "keep out"},
		"answers nothing":    {handler: writingJSON(""), want: notCalled + "0-length response with status code: 200 and content type: application/json"},
		"answers HTML":       {handler: writing(200, "text/html", "<p>Hello"), want: fmt.Sprintf(notAnObject, "string")},
		"answers half":       {handler: writingJSON(review), want: notCalled + "couldn't get version/kind; json parse error: unexpected end of JSON input"},
		"answers a list":     {handler: writingJSON("[]"), want: fmt.Sprintf(notAnObject, "array")},
		"answers a Pod":      {handler: writingJSON(`{"apiVersion":"v1","kind":"Pod"}`), want: notCalled + `no kind "Pod" is registered for version "v1" in scheme "pkg/util/webhook/client.go:71"`},
		"answers in v1beta1": {handler: writingJSON(`{"apiVersion":"admission.k8s.io/v1beta1","kind":"AdmissionReview"}`), want: notCalled + "converting (v1beta1.AdmissionReview) to (v1.AdmissionReview): unknown conversion"},
		"answers bad YAML":   {handler: writing(200, "text/plain", "a: b: c"), want: notCalled + "yaml: mapping values are not allowed in this context"},
		"answers {}":         {handler: writingJSON("{}"), want: invalid + "webhook response was absent"},
		"has no response":    {handler: writingJSON(review + "}"), want: invalid + "webhook response was absent"},
		"allows with text":   {handler: writingJSON(review + `,"response":{"allowed":"yes"}}`), want: notCalled + "json: cannot unmarshal string into Go struct field AdmissionResponse.response.allowed of type bool"},
		"has a bad code":     {handler: writingJSON(review + `,"response":{"status":{"code":"x"}}}`), want: notCalled + "json: cannot unmarshal string into Go struct field Status.response.status.code of type int32"},
		"has a raw patch":    {handler: writingJSON(review + `,"response":{"patch":"[{}]"}}`), want: notCalled + "illegal base64 data at input byte 0"},

		"has the wrong UID": {
			handler: answering(admissionv1.AdmissionResponse{Allowed: true, UID: "other"}),
			want:    invalid + `expected response.uid="UID", got "other"`,
		},
		"has no patch type": {
			handler: answering(admissionv1.AdmissionResponse{Allowed: true, Patch: []byte("[]")}),
			want:    invalid + "webhook returned response.patch but not response.patchType",
		},
		"has only a patch type": {handler: answering(patch("")), want: invalid + "webhook returned response.patchType but not response.patch"},
		"has the wrong patch type": {
			handler: answering(admissionv1.AdmissionResponse{Allowed: true, Patch: []byte("[{}]"), PatchType: new(admissionv1.PatchType("Merge"))}),
			want:    failed + `unsupported patch type "Merge"`,
		},
		"has a step that is no object":    {handler: answering(patch("[1]")), want: failed + "received undecodable patch in webhook response: json: cannot unmarshal number into Go value of type jsonpatch.Operation"},
		"has a patch that is no list":     {handler: answering(patch("{}")), want: failed + "received undecodable patch in webhook response: json: cannot unmarshal object into Go value of type jsonpatch.Patch"},
		"has a patch that does not apply": {handler: answering(patch(`[{"op":"remove","path":"/data/b"}]`)), want: "500 Internal error occurred: error in remove for path: '/data/b': Unable to remove nonexistent key: b: missing value"},
		"has a patch of the wrong type":   {handler: answering(patch(`[{"op":"add","path":"/data/b","value":1}]`)), want: "500 Internal error occurred: json: cannot unmarshal number into Go struct field ConfigMap.data of type string"},
		"denies without a word": {
			handler: answering(admissionv1.AdmissionResponse{}),
			want:    `400 admission webhook "faulty.example.com" denied the request without explanation`,
		},
		"denies with a reason": {
			handler: answering(admissionv1.AdmissionResponse{Result: &metav1.Status{Code: 200, Reason: "Closed"}}),
			want:    `400 admission webhook "faulty.example.com" denied the request: Closed`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			if fault.handler == nil {
				fault.handler = allow
			}
			faulty := hook("faulty", serve(t, fault.handler, fault.certificate))
			if fault.edit != nil {
				fault.edit(&faulty)
			}
			notes := register(t, faulty)
			check.Equal(t, refusal(admin.Create(t.Context(), notes)), fault.want)
			check.Refused(t, admin.Get(t.Context(), client.ObjectKeyFromObject(notes), notes), `configmaps "notes" not found`)
		})
	}
}

func TestAFailedCallIsIgnoredIfThePolicySaysSo(t *testing.T) {
	faulty := hook("faulty", serve(t, dropping, nil))
	faulty.FailurePolicy = new(registration.Ignore)
	check.OK(t, admin.Create(t.Context(), register(t, faulty)))
}

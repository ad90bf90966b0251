package apiserver_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"

	admissionv1 "k8s.io/api/admission/v1"
	registration "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	extensions "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"crd-playground/tests/operator/check"
)

// counting writes into the ConfigMap how many calls there have been, its own included.
func counting(t *testing.T, name string, calls *atomic.Int32) registration.MutatingWebhook {
	return hook(name, serve(t, admitting(func(*admissionv1.AdmissionRequest) admissionv1.AdmissionResponse {
		return patch(fmt.Sprintf(`[{"op":"add","path":"/data/%s","value":"%d"}]`, name, calls.Add(1)))
	}), nil))
}

func TestEachWebhookIsCalledOnceAndAgainIfItAsks(t *testing.T) {
	var calls atomic.Int32
	first, second := counting(t, "first", &calls), counting(t, "second", &calls)
	first.ReinvocationPolicy = new(registration.IfNeededReinvocationPolicy)
	second.AdmissionReviewVersions = []string{"v2", "v1beta1"}
	notes := register(t, first, second)
	calls.Store(0)
	check.OK(t, admin.Create(t.Context(), notes))
	check.Equal(t, notes.Data, map[string]string{"a": "1", "first": "3", "second": "2"})
}

func TestThePathIsCleanedAndARedirectIsFollowed(t *testing.T) {
	paths := make(chan string, 10)
	config := serve(t, func(w http.ResponseWriter, r *http.Request) {
		paths <- r.RequestURI
		if r.URL.Path == "/moved" {
			answering(admissionv1.AdmissionResponse{Allowed: true})(w, r)
		} else {
			http.Redirect(w, r, "/moved", http.StatusTemporaryRedirect)
		}
	}, nil)
	*config.URL += "//a/../b/"
	untidy := hook("untidy", config)
	untidy.MatchConditions = []registration.MatchCondition{{Name: "notes", Expression: "request.name == 'notes'"}}
	check.OK(t, admin.Create(t.Context(), register(t, untidy)))
	check.Equal(t, []string{<-paths, <-paths}, []string{"/hook/b?timeout=10s", "/moved"})
}

func TestAWriteDuringASlowCallIsServedAndNotLost(t *testing.T) {
	arrived, released := make(chan struct{}, 2), make(chan struct{})
	notes := register(t, hook("slow", serve(t, admitting(func(request *admissionv1.AdmissionRequest) admissionv1.AdmissionResponse {
		var sent corev1.ConfigMap
		if json.Unmarshal(request.Object.Raw, &sent) == nil && sent.Data["slow"] != "" {
			arrived <- struct{}{}
			<-released
		}
		return admissionv1.AdmissionResponse{Allowed: true}
	}), nil)))
	check.OK(t, admin.Create(t.Context(), notes))
	add := func(object *corev1.ConfigMap, key string) error {
		return admin.Patch(t.Context(), object, client.RawPatch(client.Merge.Type(), []byte(`{"data":{"`+key+`":"1"}}`)))
	}

	slow, finished := notes.DeepCopy(), make(chan error)
	go func() { finished <- add(slow, "slow") }()
	<-arrived
	err := add(notes, "quick")
	close(released)
	check.OK(t, err)
	check.OK(t, <-finished)
	check.Equal(t, slow.Data, map[string]string{"a": "1", "quick": "1", "slow": "1"})
	// The webhook has seen the object that was stored in the end.
	check.Equal(t, len(arrived), 1)
}

// converting answers a review as edit leaves the right response.
func converting(edit func(*extensions.ConversionResponse, *unstructured.Unstructured)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var review extensions.ConversionReview
		var object unstructured.Unstructured
		if json.NewDecoder(r.Body).Decode(&review) != nil || object.UnmarshalJSON(review.Request.Objects[0].Raw) != nil {
			http.Error(w, "no review", http.StatusBadRequest)
			return
		}
		object.SetAPIVersion(review.Request.DesiredAPIVersion)
		review.Response = &extensions.ConversionResponse{
			UID:              review.Request.UID,
			Result:           metav1.Status{Status: metav1.StatusSuccess},
			ConvertedObjects: []runtime.RawExtension{{Object: &object}},
		}
		edit(review.Response, &object)
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(review)
	}
}

// defineNotes installs a kind that is stored as v1, and that the webhook converts to and from v2.
func defineNotes(t *testing.T, group string, config registration.WebhookClientConfig) {
	schema := &extensions.CustomResourceValidation{OpenAPIV3Schema: &extensions.JSONSchemaProps{Type: "object"}}
	crd := &extensions.CustomResourceDefinition{
		ObjectMeta: metav1.ObjectMeta{Name: "notes." + group},
		Spec: extensions.CustomResourceDefinitionSpec{
			Group: group,
			Names: extensions.CustomResourceDefinitionNames{Kind: "Note", Plural: "notes"},
			Scope: extensions.ClusterScoped,
			Versions: []extensions.CustomResourceDefinitionVersion{
				{Name: "v1", Served: true, Storage: true, Schema: schema},
				{Name: "v2", Served: true, Schema: schema},
			},
			Conversion: &extensions.CustomResourceConversion{
				Strategy: extensions.WebhookConverter,
				Webhook: &extensions.WebhookConversion{
					ClientConfig:             &extensions.WebhookClientConfig{URL: config.URL, CABundle: config.CABundle},
					ConversionReviewVersions: []string{"v1"},
				},
			},
		},
	}
	_, err := envtest.InstallCRDs(environment.Config, envtest.CRDInstallOptions{CRDs: []*extensions.CustomResourceDefinition{crd}})
	check.OK(t, err)
}

func newNote(apiVersion string) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: map[string]any{"apiVersion": apiVersion, "kind": "Note", "metadata": map[string]any{"name": "a"}}}
}

func TestAConvertedWriteSucceedsWhileOthersKeepWriting(t *testing.T) {
	defineNotes(t, "busy.example.com", serve(t, converting(func(*extensions.ConversionResponse, *unstructured.Unstructured) {
		other := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, GenerateName: "other-"}}
		// The real server's cache may still be converting when the test ends.
		if err := admin.Create(t.Context(), other); err != nil && t.Context().Err() == nil {
			t.Error(err)
		}
	}), nil))
	written, stored := newNote("busy.example.com/v2"), newNote("busy.example.com/v1")
	check.OK(t, admin.Create(t.Context(), written))
	check.OK(t, admin.Get(t.Context(), client.ObjectKeyFromObject(written), stored))
	check.Equal(t, written.GetResourceVersion(), stored.GetResourceVersion())
}

func TestAFaultyConversionWebhookGivesKubernetesErrorAndNothingIsStored(t *testing.T) {
	type response = extensions.ConversionResponse
	type object = unstructured.Unstructured
	var handler atomic.Value
	config := serve(t, func(w http.ResponseWriter, r *http.Request) { handler.Load().(http.HandlerFunc)(w, r) }, nil)
	defineNotes(t, "example.com", config)
	note := func(version string) *object { return newNote("example.com/" + version) }

	for want, faulty := range map[string]http.HandlerFunc{
		`failed: Post "https://127.0.0.1:PORT/hook?timeout=30s": EOF`:                                                 dropping,
		`failed: no response provided`:                                                                                writingJSON(`{"apiVersion":"apiextensions.k8s.io/v1","kind":"ConversionReview"}`),
		`failed: expected webhook response of apiextensions.k8s.io/v1, Kind=ConversionReview, got /, Kind=`:           writingJSON("{}"),
		`failed: expected response.uid="UID", got "other"`:                                                            converting(func(r *response, _ *object) { r.UID = "other" }),
		`failed: response.result.status was '', not 'Success'`:                                                        converting(func(r *response, _ *object) { r.Result.Status = "" }),
		`returned 0 objects, expected 1`:                                                                              converting(func(r *response, _ *object) { r.ConvertedObjects = nil }),
		`returned invalid object: must have the same name: a != b`:                                                    converting(func(_ *response, o *object) { o.SetName("b") }),
		`returned invalid object at index 0: invalid kind (expected Note, received Memo)`:                             converting(func(_ *response, o *object) { o.SetKind("Memo") }),
		`returned invalid object at index 0: invalid groupVersion (expected example.com/v1, received example.com/v2)`: converting(func(_ *response, o *object) { o.SetAPIVersion("example.com/v2") }),
	} {
		handler.Store(faulty)
		check.Equal(t, refusal(admin.Create(t.Context(), note("v2"))), "500 conversion webhook for example.com/v2, Kind=Note "+want)
		check.Refused(t, admin.Get(t.Context(), client.ObjectKey{Name: "a"}, note("v1")), `notes.example.com "a" not found`)
	}
}

// Package v1alpha1 is the older version of a Site, whose image is one string.
package v1alpha1

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/conversion"

	v1 "crd-playground/tests/operator/api/v1"
)

// GroupVersion names this API.
var GroupVersion = schema.GroupVersion{Group: v1.GroupVersion.Group, Version: "v1alpha1"}

// AddToScheme registers this version's kinds.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion, &Site{}, &SiteList{})
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}

// Site is a web server that the operator runs as a Deployment.
type Site struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   SiteSpec      `json:"spec"`
	Status v1.SiteStatus `json:"status,omitzero"`
}

// SiteSpec is what the user asks for.
type SiteSpec struct {
	Image    string `json:"image"`
	Replicas int32  `json:"replicas,omitempty"`
}

// SiteList is a list of Sites.
type SiteList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Site `json:"items"`
}

// ConvertTo splits the image into its repository and its tag.
func (site *Site) ConvertTo(hub conversion.Hub) error {
	stored := hub.(*v1.Site)
	repository, tag, _ := strings.Cut(site.Spec.Image, ":")
	stored.ObjectMeta = site.ObjectMeta
	stored.Spec = v1.SiteSpec{Repository: repository, Tag: tag, Replicas: site.Spec.Replicas}
	stored.Status = site.Status
	return nil
}

// ConvertFrom joins the repository and the tag.
func (site *Site) ConvertFrom(hub conversion.Hub) error {
	stored := hub.(*v1.Site)
	image := strings.TrimSuffix(stored.Spec.Repository+":"+stored.Spec.Tag, ":")
	site.ObjectMeta = stored.ObjectMeta
	site.Spec = SiteSpec{Image: image, Replicas: stored.Spec.Replicas}
	site.Status = stored.Status
	return nil
}

// DeepCopy returns a copy that shares nothing.
func (site *Site) DeepCopy() *Site {
	copied := *site
	site.ObjectMeta.DeepCopyInto(&copied.ObjectMeta)
	copied.Status.Conditions = slices.Clone(site.Status.Conditions)
	return &copied
}

// DeepCopyObject implements runtime.Object.
func (site *Site) DeepCopyObject() runtime.Object { return site.DeepCopy() }

// DeepCopyObject implements runtime.Object.
func (list *SiteList) DeepCopyObject() runtime.Object {
	copied := SiteList{TypeMeta: list.TypeMeta, ListMeta: *list.ListMeta.DeepCopy()}
	for _, site := range list.Items {
		copied.Items = append(copied.Items, *site.DeepCopy())
	}
	return &copied
}

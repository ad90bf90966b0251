// Package v1 is the version in which a Site is stored.
package v1

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion names this API.
var GroupVersion = schema.GroupVersion{Group: "web.example.com", Version: "v1"}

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

	Spec   SiteSpec   `json:"spec"`
	Status SiteStatus `json:"status,omitzero"`
}

// SiteSpec is what the user asks for. The defaulting webhook fills in a missing tag.
type SiteSpec struct {
	Repository string `json:"repository"`
	Tag        string `json:"tag,omitempty"`
	Replicas   int32  `json:"replicas,omitempty"`
}

// SiteStatus is what the reconciler last saw.
type SiteStatus struct {
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// SiteList is a list of Sites.
type SiteList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Site `json:"items"`
}

// Hub makes this the version that all others convert to.
func (*Site) Hub() {}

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

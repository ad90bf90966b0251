// Generate-types writes the engine's model of the built-in kinds from Kubernetes' published Go types.
//
// It parses their source and compiles none of it. Only facts are taken: names, types, tags and markers.
// core/schema/src/typed/mod.rs describes the format. Run `go run .` in this folder.
package main

import (
	"log"
	"os"
	"path/filepath"
)

// The versions of Kubernetes' libraries, oldest first: v0.34.3 is that of 1.34.3.
var versions = []string{"v0.34.3", "v0.35.12", "v0.36.8", "v0.37.2"}

const (
	repository = "../.."
	// Where all packages but meta go. The schema crate needs that one for the metadata of custom resources.
	groupsFolder = "core/cluster/src/kinds/types/generated"
	metaFile     = "core/schema/src/typed/meta.types"
)

const (
	metaPackage = "k8s.io/apimachinery/pkg/apis/meta/v1"
	corePackage = "k8s.io/api/core/v1"
)

// A target is one Go package, of which the roots and all that they refer to are written.
type target struct {
	file       string
	importPath string
	roots      []string
}

func group(name, version string, roots ...string) target {
	return target{groupsFolder + "/" + name + "." + version + ".types", "k8s.io/api/" + name + "/" + version, roots}
}

// What kube-apiserver serves by default, and the bodies of its subresources. A root may be in some releases only.
var targets = []target{
	{metaFile, metaPackage, []string{"DeleteOptions", "ListMeta"}},
	{
		groupsFolder + "/apiextensions.v1.types",
		"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1",
		[]string{"CustomResourceDefinition"},
	},
	{
		groupsFolder + "/apiregistration.v1.types",
		"k8s.io/kube-aggregator/pkg/apis/apiregistration/v1",
		[]string{"APIService"},
	},
	group("core", "v1", "Binding", "ComponentStatus", "ConfigMap", "Endpoints", "Event", "LimitRange", "Namespace",
		"Node", "PersistentVolume", "PersistentVolumeClaim", "Pod", "PodTemplate", "ReplicationController",
		"ResourceQuota", "Secret", "Service", "ServiceAccount"),
	group("admissionregistration", "v1", "MutatingAdmissionPolicy", "MutatingAdmissionPolicyBinding",
		"MutatingWebhookConfiguration", "ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding",
		"ValidatingWebhookConfiguration"),
	group("apps", "v1", "ControllerRevision", "DaemonSet", "Deployment", "ReplicaSet", "StatefulSet"),
	group("authentication", "v1", "SelfSubjectReview", "TokenRequest", "TokenReview"),
	group("authorization", "v1", "LocalSubjectAccessReview", "SelfSubjectAccessReview", "SelfSubjectRulesReview",
		"SubjectAccessReview"),
	// Version 1 of an autoscaler keeps its metrics and conditions in annotations.
	group("autoscaling", "v1", "HorizontalPodAutoscaler", "HorizontalPodAutoscalerCondition", "MetricSpec",
		"MetricStatus", "Scale"),
	group("autoscaling", "v2", "HorizontalPodAutoscaler"),
	group("batch", "v1", "CronJob", "Job"),
	group("certificates", "v1", "CertificateSigningRequest", "ClusterTrustBundle", "PodCertificateRequest"),
	group("coordination", "v1", "Lease"),
	group("discovery", "v1", "EndpointSlice"),
	group("events", "v1", "Event"),
	group("flowcontrol", "v1", "FlowSchema", "PriorityLevelConfiguration"),
	group("networking", "v1", "IPAddress", "Ingress", "IngressClass", "NetworkPolicy", "ServiceCIDR"),
	group("node", "v1", "RuntimeClass"),
	group("policy", "v1", "Eviction", "PodDisruptionBudget"),
	group("rbac", "v1", "ClusterRole", "ClusterRoleBinding", "Role", "RoleBinding"),
	group("resource", "v1", "DeviceClass", "DeviceTaintRule", "ResourceClaim", "ResourceClaimTemplate",
		"ResourceSlice"),
	group("scheduling", "v1", "PriorityClass"),
	group("storage", "v1", "CSIDriver", "CSINode", "CSIStorageCapacity", "StorageClass", "VolumeAttachment",
		"VolumeAttributesClass"),
	group("storagemigration", "v1", "StorageVersionMigration"),
}

func main() {
	log.SetFlags(0)
	for file, text := range generate() {
		if err := os.WriteFile(filepath.Join(repository, file), []byte(text), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// generate returns the text of each file, by its path in the repository.
func generate() map[string]string {
	histories := map[string]history{}
	for _, target := range targets {
		histories[target.importPath] = history{}
	}
	for index, version := range versions {
		for importPath, definitions := range modelOf(version).definitions {
			histories[importPath].add(index, definitions)
		}
	}
	files := map[string]string{}
	for _, target := range targets {
		for _, root := range target.roots {
			if histories[target.importPath][root] == nil {
				log.Fatalf("%s has no type %s in any release", target.importPath, root)
			}
		}
		files[target.file] = histories[target.importPath].text(target.importPath)
	}
	return files
}

func modelOf(version string) model {
	model := model{sources: map[string]*source{}, definitions: map[string]map[string]string{}}
	for _, target := range targets {
		model.sources[target.importPath] = load(target.importPath, version)
		model.definitions[target.importPath] = map[string]string{}
	}
	for _, target := range targets {
		source := model.sources[target.importPath]
		for _, root := range target.roots {
			if _, ok := source.types[root]; ok {
				model.define(source, root)
			}
		}
	}
	model.checkReferences()
	return model
}

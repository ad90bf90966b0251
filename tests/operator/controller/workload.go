package controller

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"
	apps "k8s.io/client-go/applyconfigurations/apps/v1"
	core "k8s.io/client-go/applyconfigurations/core/v1"
	meta "k8s.io/client-go/applyconfigurations/meta/v1"

	v1 "crd-playground/tests/operator/api/v1"
)

func labels(site *v1.Site) map[string]string {
	return map[string]string{"app.kubernetes.io/name": "site", "app.kubernetes.io/instance": site.Name}
}

func owner(site *v1.Site) *meta.OwnerReferenceApplyConfiguration {
	return meta.OwnerReference().
		WithAPIVersion(v1.GroupVersion.String()).WithKind("Site").WithName(site.Name).WithUID(site.UID).
		WithController(true).WithBlockOwnerDeletion(true)
}

func service(site *v1.Site) *core.ServiceApplyConfiguration {
	port := core.ServicePort().WithName("http").WithPort(80).WithTargetPort(intstr.FromString("http"))
	return core.Service(site.Name, site.Namespace).
		WithOwnerReferences(owner(site)).
		WithSpec(core.ServiceSpec().WithSelector(labels(site)).WithPorts(port))
}

func deployment(site *v1.Site) *apps.DeploymentApplyConfiguration {
	podName := core.EnvVarSource().WithFieldRef(core.ObjectFieldSelector().WithFieldPath("metadata.name"))
	server := core.Container().
		WithName("server").
		WithImage(site.Spec.Repository + ":" + site.Spec.Tag).
		WithPorts(core.ContainerPort().WithName("http").WithContainerPort(8080)).
		WithEnv(core.EnvVar().WithName("POD_NAME").WithValueFrom(podName)).
		WithResources(core.ResourceRequirements().
			WithRequests(corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("0.1")}).
			WithLimits(corev1.ResourceList{corev1.ResourceMemory: resource.MustParse("128Mi")})).
		WithReadinessProbe(core.Probe().
			WithHTTPGet(core.HTTPGetAction().WithPath("/healthz").WithPort(intstr.FromString("http")))).
		WithSecurityContext(core.SecurityContext().
			WithReadOnlyRootFilesystem(true).
			WithAllowPrivilegeEscalation(false).
			WithCapabilities(core.Capabilities().WithDrop("ALL"))).
		WithVolumeMounts(core.VolumeMount().WithName("cache").WithMountPath("/var/cache"))
	pod := core.PodSpec().
		WithContainers(server).
		WithSecurityContext(core.PodSecurityContext().
			WithRunAsNonRoot(true).
			WithSeccompProfile(core.SeccompProfile().WithType(corev1.SeccompProfileTypeRuntimeDefault))).
		WithVolumes(core.Volume().WithName("cache").WithEmptyDir(core.EmptyDirVolumeSource()))
	return apps.Deployment(site.Name, site.Namespace).
		WithOwnerReferences(owner(site)).
		WithSpec(apps.DeploymentSpec().
			WithReplicas(site.Spec.Replicas).
			WithSelector(meta.LabelSelector().WithMatchLabels(labels(site))).
			WithTemplate(core.PodTemplateSpec().WithLabels(labels(site)).WithSpec(pod)))
}

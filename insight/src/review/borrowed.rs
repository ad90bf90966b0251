//! Recognises Kubernetes' own types where a CRD embeds them. Their shape is not the author's to change.

use crate::schema_tree::Field;

/// For each type, enough of its fields to know it by.
const TYPES: [(&str, &[&str]); 22] = [
    ("Affinity", &["nodeAffinity", "podAffinity", "podAntiAffinity"]),
    ("Condition", &["lastTransitionTime", "message", "observedGeneration", "reason", "status", "type"]),
    ("Container", &["image", "livenessProbe", "terminationMessagePath", "volumeMounts"]),
    ("EmptyDirVolumeSource", &["medium", "sizeLimit"]),
    ("EnvVar", &["name", "value", "valueFrom"]),
    ("HorizontalPodAutoscalerBehavior", &["scaleDown", "scaleUp"]),
    ("JobSpec", &["backoffLimit", "completions", "manualSelector", "parallelism"]),
    ("LabelSelector", &["matchExpressions", "matchLabels"]),
    ("NodeSelector", &["nodeSelectorTerms"]),
    ("ObjectReference", &["fieldPath", "resourceVersion", "uid"]),
    ("PersistentVolumeClaimSpec", &["accessModes", "storageClassName", "volumeMode", "volumeName"]),
    ("PersistentVolumeClaimStatus", &["accessModes", "allocatedResources", "capacity", "phase"]),
    ("PodSecurityContext", &["fsGroup", "runAsUser", "supplementalGroups"]),
    ("PodSpec", &["containers", "ephemeralContainers", "hostIPC", "readinessGates"]),
    ("Probe", &["exec", "httpGet", "tcpSocket"]),
    ("ResourceRequirements", &["limits", "requests"]),
    ("SecretKeySelector", &["key", "name", "optional"]),
    ("SecurityContext", &["allowPrivilegeEscalation", "capabilities", "runAsUser"]),
    ("Toleration", &["effect", "key", "operator", "tolerationSeconds"]),
    ("TopologySpreadConstraint", &["maxSkew", "topologyKey", "whenUnsatisfiable"]),
    ("Volume", &["awsElasticBlockStore", "emptyDir", "hostPath"]),
    ("VolumeMount", &["mountPath", "mountPropagation", "subPath"]),
];

pub fn is_borrowed(field: &Field) -> bool {
    // A kind's own `spec` may well have such fields among others.
    if matches!(field.path.as_str(), "" | "spec" | "status") {
        return false;
    }
    let properties = field.keyword("properties");
    let is_local_object_reference = field.keyword("x-kubernetes-map-type") == "atomic"
        && properties.as_object().is_some_and(|all| all.len() == 1 && all.contains_key("name"));
    is_local_object_reference
        || TYPES.iter().any(|(_, names)| names.iter().all(|name| properties.get(name).is_some()))
}

//! The defaults that depend on no other field. The others are in each kind's `default` hook.
//!
//! Mirrors the `SetDefaults_*` functions of `k8s.io/kubernetes/pkg/apis/GROUP/VERSION`.

use schema::typed::Defaults;

pub const SERVICE_REFERENCE: Defaults = Defaults { of: "ServiceReference", fields: &[("port", "443")] };

pub const CORE: &[Defaults] = &[
    Defaults { of: "ConfigMapVolumeSource", fields: &[("defaultMode", "420")] },
    Defaults {
        of: "Container",
        fields: &[
            ("terminationMessagePath", r#""/dev/termination-log""#),
            ("terminationMessagePolicy", r#""File""#),
        ],
    },
    Defaults { of: "DownwardAPIVolumeSource", fields: &[("defaultMode", "420")] },
    Defaults { of: "EndpointPort", fields: &[("protocol", r#""TCP""#)] },
    Defaults {
        of: "EphemeralContainer",
        fields: &[
            ("terminationMessagePath", r#""/dev/termination-log""#),
            ("terminationMessagePolicy", r#""File""#),
        ],
    },
    Defaults { of: "HTTPGetAction", fields: &[("path", r#""/""#), ("scheme", r#""HTTP""#)] },
    Defaults { of: "HostPathVolumeSource", fields: &[("type", r#""""#)] },
    Defaults { of: "NamespaceStatus", fields: &[("phase", r#""Active""#)] },
    Defaults { of: "ObjectFieldSelector", fields: &[("apiVersion", r#""v1""#)] },
    Defaults { of: "PersistentVolumeClaimSpec", fields: &[("volumeMode", r#""Filesystem""#)] },
    Defaults { of: "PersistentVolumeClaimStatus", fields: &[("phase", r#""Pending""#)] },
    Defaults {
        of: "PersistentVolumeSpec",
        fields: &[("persistentVolumeReclaimPolicy", r#""Retain""#), ("volumeMode", r#""Filesystem""#)],
    },
    Defaults { of: "PersistentVolumeStatus", fields: &[("phase", r#""Pending""#)] },
    Defaults {
        of: "PodSpec",
        fields: &[
            ("dnsPolicy", r#""ClusterFirst""#),
            ("restartPolicy", r#""Always""#),
            ("schedulerName", r#""default-scheduler""#),
            ("securityContext", "{}"),
            ("terminationGracePeriodSeconds", "30"),
        ],
    },
    Defaults {
        of: "Probe",
        fields: &[
            ("timeoutSeconds", "1"),
            ("periodSeconds", "10"),
            ("successThreshold", "1"),
            ("failureThreshold", "3"),
        ],
    },
    Defaults { of: "ProjectedVolumeSource", fields: &[("defaultMode", "420")] },
    Defaults { of: "Secret", fields: &[("type", r#""Opaque""#)] },
    Defaults { of: "SecretVolumeSource", fields: &[("defaultMode", "420")] },
    Defaults { of: "ServiceAccountTokenProjection", fields: &[("expirationSeconds", "3600")] },
    Defaults { of: "ServiceSpec", fields: &[("type", r#""ClusterIP""#), ("sessionAffinity", r#""None""#)] },
];

pub const ADMISSION_REGISTRATION: &[Defaults] = &[
    Defaults {
        of: "MatchResources",
        fields: &[("matchPolicy", r#""Equivalent""#), ("namespaceSelector", "{}"), ("objectSelector", "{}")],
    },
    Defaults { of: "MutatingAdmissionPolicySpec", fields: &[("failurePolicy", r#""Fail""#)] },
    Defaults {
        of: "MutatingWebhook",
        fields: &[
            ("failurePolicy", r#""Fail""#),
            ("matchPolicy", r#""Equivalent""#),
            ("namespaceSelector", "{}"),
            ("objectSelector", "{}"),
            ("timeoutSeconds", "10"),
            ("reinvocationPolicy", r#""Never""#),
        ],
    },
    Defaults { of: "NamedRuleWithOperations", fields: &[("scope", r#""*""#)] },
    Defaults { of: "RuleWithOperations", fields: &[("scope", r#""*""#)] },
    SERVICE_REFERENCE,
    Defaults { of: "ValidatingAdmissionPolicySpec", fields: &[("failurePolicy", r#""Fail""#)] },
    Defaults {
        of: "ValidatingWebhook",
        fields: &[
            ("failurePolicy", r#""Fail""#),
            ("matchPolicy", r#""Equivalent""#),
            ("namespaceSelector", "{}"),
            ("objectSelector", "{}"),
            ("timeoutSeconds", "10"),
        ],
    },
];

pub const APPS: &[Defaults] = &[
    Defaults { of: "DaemonSetSpec", fields: &[("revisionHistoryLimit", "10")] },
    Defaults { of: "DaemonSetUpdateStrategy", fields: &[("type", r#""RollingUpdate""#)] },
    Defaults {
        of: "DeploymentSpec",
        fields: &[("replicas", "1"), ("revisionHistoryLimit", "10"), ("progressDeadlineSeconds", "600")],
    },
    Defaults { of: "DeploymentStrategy", fields: &[("type", r#""RollingUpdate""#)] },
    Defaults { of: "ReplicaSetSpec", fields: &[("replicas", "1")] },
    Defaults { of: "RollingUpdateStatefulSetStrategy", fields: &[("partition", "0")] },
    Defaults {
        of: "StatefulSetPersistentVolumeClaimRetentionPolicy",
        fields: &[("whenDeleted", r#""Retain""#), ("whenScaled", r#""Retain""#)],
    },
    Defaults {
        of: "StatefulSetSpec",
        fields: &[
            ("replicas", "1"),
            ("podManagementPolicy", r#""OrderedReady""#),
            ("revisionHistoryLimit", "10"),
            ("persistentVolumeClaimRetentionPolicy", "{}"),
        ],
    },
];

pub const AUTHENTICATION: &[Defaults] =
    &[Defaults { of: "TokenRequestSpec", fields: &[("expirationSeconds", "3600")] }];

pub const AUTOSCALING: &[Defaults] =
    &[Defaults { of: "HorizontalPodAutoscalerSpec", fields: &[("minReplicas", "1")] }];

pub const BATCH: &[Defaults] = &[
    Defaults {
        of: "CronJobSpec",
        fields: &[
            ("concurrencyPolicy", r#""Allow""#),
            ("suspend", "false"),
            ("successfulJobsHistoryLimit", "3"),
            ("failedJobsHistoryLimit", "1"),
        ],
    },
    Defaults { of: "PodFailurePolicyOnPodConditionsPattern", fields: &[("status", r#""True""#)] },
];

pub const DISCOVERY: &[Defaults] =
    &[Defaults { of: "EndpointPort", fields: &[("name", r#""""#), ("protocol", r#""TCP""#)] }];

pub const FLOW_CONTROL: &[Defaults] = &[
    Defaults {
        of: "ExemptPriorityLevelConfiguration",
        fields: &[("nominalConcurrencyShares", "0"), ("lendablePercent", "0")],
    },
    Defaults { of: "FlowSchemaSpec", fields: &[("matchingPrecedence", "1000")] },
    Defaults {
        of: "LimitedPriorityLevelConfiguration",
        fields: &[("nominalConcurrencyShares", "30"), ("lendablePercent", "0")],
    },
    Defaults {
        of: "QueuingConfiguration",
        fields: &[("queues", "64"), ("handSize", "8"), ("queueLengthLimit", "50")],
    },
];

pub const NETWORKING: &[Defaults] = &[
    Defaults { of: "IngressClassParametersReference", fields: &[("scope", r#""Cluster""#)] },
    Defaults { of: "NetworkPolicyPort", fields: &[("protocol", r#""TCP""#)] },
];

pub const RBAC: &[Defaults] =
    &[Defaults { of: "RoleRef", fields: &[("apiGroup", r#""rbac.authorization.k8s.io""#)] }];

pub const SCHEDULING: &[Defaults] =
    &[Defaults { of: "PriorityClass", fields: &[("preemptionPolicy", r#""PreemptLowerPriority""#)] }];

pub const STORAGE: &[Defaults] = &[
    Defaults {
        of: "CSIDriverSpec",
        fields: &[
            ("attachRequired", "true"),
            ("podInfoOnMount", "false"),
            ("storageCapacity", "false"),
            ("fsGroupPolicy", r#""ReadWriteOnceWithFSType""#),
            ("volumeLifecycleModes", r#"["Persistent"]"#),
            ("requiresRepublish", "false"),
            ("seLinuxMount", "false"),
        ],
    },
    Defaults {
        of: "StorageClass",
        fields: &[("reclaimPolicy", r#""Delete""#), ("volumeBindingMode", r#""Immediate""#)],
    },
];

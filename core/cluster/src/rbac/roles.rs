//! The rules of the default roles, as a cluster shows them.
//!
//! Mirrors `ClusterRoles` of `k8s.io/kubernetes/plugin/pkg/auth/authorizer/rbac/bootstrappolicy`.

pub struct Role {
    pub name: &'static str,
    /// The role that it is aggregated into.
    pub part_of: Option<&'static str>,
    /// A role without rules is filled by aggregation.
    pub rules: &'static [Rule],
}

type Names = &'static [&'static str];

pub struct Rule {
    pub verbs: Names,
    pub groups: Names,
    pub resources: Names,
    pub names: Names,
    pub urls: Names,
}

const fn rule(verbs: Names, groups: Names, resources: Names) -> Rule {
    Rule { verbs, groups, resources, names: &[], urls: &[] }
}

const fn urls(verbs: Names, urls: Names) -> Rule {
    Rule { urls, ..rule(verbs, &[], &[]) }
}

const CORE: Names = &[""];
const READ: Names = &["get", "list", "watch"];
const WRITE: Names = &["create", "delete", "deletecollection", "patch", "update"];
const READ_AND_WRITE: Names =
    &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"];

pub const EVERYTHING: [Rule; 2] = [rule(&["*"], &["*"], &["*"]), urls(&["*"], &["*"])];

pub const TRUST_BUNDLE_DISCOVERY: Role = Role {
    name: "system:cluster-trust-bundle-discovery",
    part_of: None,
    rules: &[rule(READ, &["certificates.k8s.io"], &["clustertrustbundles"])],
};

pub const CLUSTER_ROLES: &[Role] = &[
    Role { name: "cluster-admin", part_of: None, rules: &EVERYTHING },
    Role { name: "admin", part_of: None, rules: &[] },
    Role { name: "edit", part_of: Some("admin"), rules: &[] },
    Role { name: "view", part_of: Some("edit"), rules: &[] },
    Role {
        name: "system:aggregate-to-admin",
        part_of: Some("admin"),
        rules: &[
            rule(&["create"], &["authorization.k8s.io"], &["localsubjectaccessreviews"]),
            rule(READ_AND_WRITE, &["rbac.authorization.k8s.io"], &["rolebindings", "roles"]),
        ],
    },
    Role {
        name: "system:aggregate-to-edit",
        part_of: Some("edit"),
        rules: &[
            rule(
                READ,
                CORE,
                &["pods/attach", "pods/exec", "pods/portforward", "pods/proxy", "secrets", "services/proxy"],
            ),
            rule(&["impersonate"], CORE, &["serviceaccounts"]),
            rule(WRITE, CORE, &["pods", "pods/attach", "pods/exec", "pods/portforward", "pods/proxy"]),
            rule(&["create"], CORE, &["pods/eviction"]),
            rule(
                WRITE,
                CORE,
                &[
                    "configmaps",
                    "events",
                    "persistentvolumeclaims",
                    "replicationcontrollers",
                    "replicationcontrollers/scale",
                    "secrets",
                    "serviceaccounts",
                    "services",
                    "services/proxy",
                ],
            ),
            rule(&["create"], CORE, &["serviceaccounts/token"]),
            rule(
                WRITE,
                &["apps"],
                &[
                    "daemonsets",
                    "deployments",
                    "deployments/rollback",
                    "deployments/scale",
                    "replicasets",
                    "replicasets/scale",
                    "statefulsets",
                    "statefulsets/scale",
                ],
            ),
            rule(WRITE, &["autoscaling"], &["horizontalpodautoscalers"]),
            rule(WRITE, &["batch"], &["cronjobs", "jobs"]),
            rule(
                WRITE,
                &["extensions"],
                &[
                    "daemonsets",
                    "deployments",
                    "deployments/rollback",
                    "deployments/scale",
                    "ingresses",
                    "networkpolicies",
                    "replicasets",
                    "replicasets/scale",
                    "replicationcontrollers/scale",
                ],
            ),
            rule(WRITE, &["policy"], &["poddisruptionbudgets"]),
            rule(WRITE, &["networking.k8s.io"], &["ingresses", "networkpolicies"]),
            rule(READ_AND_WRITE, &["coordination.k8s.io"], &["leases"]),
            rule(WRITE, &["resource.k8s.io"], &["resourceclaims", "resourceclaimtemplates"]),
        ],
    },
    Role {
        name: "system:aggregate-to-view",
        part_of: Some("view"),
        rules: &[
            rule(
                READ,
                CORE,
                &[
                    "configmaps",
                    "endpoints",
                    "persistentvolumeclaims",
                    "persistentvolumeclaims/status",
                    "pods",
                    "replicationcontrollers",
                    "replicationcontrollers/scale",
                    "serviceaccounts",
                    "services",
                    "services/status",
                ],
            ),
            rule(
                READ,
                CORE,
                &[
                    "bindings",
                    "events",
                    "limitranges",
                    "namespaces/status",
                    "pods/log",
                    "pods/status",
                    "replicationcontrollers/status",
                    "resourcequotas",
                    "resourcequotas/status",
                ],
            ),
            rule(READ, CORE, &["namespaces"]),
            rule(READ, &["discovery.k8s.io"], &["endpointslices"]),
            rule(
                READ,
                &["apps"],
                &[
                    "controllerrevisions",
                    "daemonsets",
                    "daemonsets/status",
                    "deployments",
                    "deployments/scale",
                    "deployments/status",
                    "replicasets",
                    "replicasets/scale",
                    "replicasets/status",
                    "statefulsets",
                    "statefulsets/scale",
                    "statefulsets/status",
                ],
            ),
            rule(READ, &["autoscaling"], &["horizontalpodautoscalers", "horizontalpodautoscalers/status"]),
            rule(READ, &["batch"], &["cronjobs", "cronjobs/status", "jobs", "jobs/status"]),
            rule(
                READ,
                &["extensions"],
                &[
                    "daemonsets",
                    "daemonsets/status",
                    "deployments",
                    "deployments/scale",
                    "deployments/status",
                    "ingresses",
                    "ingresses/status",
                    "networkpolicies",
                    "replicasets",
                    "replicasets/scale",
                    "replicasets/status",
                    "replicationcontrollers/scale",
                ],
            ),
            rule(READ, &["policy"], &["poddisruptionbudgets", "poddisruptionbudgets/status"]),
            rule(READ, &["networking.k8s.io"], &["ingresses", "ingresses/status", "networkpolicies"]),
            rule(
                READ,
                &["resource.k8s.io"],
                &["resourceclaims", "resourceclaims/status", "resourceclaimtemplates"],
            ),
        ],
    },
    Role {
        name: "system:auth-delegator",
        part_of: None,
        rules: &[
            rule(&["create"], &["authentication.k8s.io"], &["tokenreviews"]),
            rule(&["create"], &["authorization.k8s.io"], &["subjectaccessreviews"]),
        ],
    },
    Role {
        name: "system:basic-user",
        part_of: None,
        rules: &[
            rule(
                &["create"],
                &["authorization.k8s.io"],
                &["selfsubjectaccessreviews", "selfsubjectrulesreviews"],
            ),
            rule(&["create"], &["authentication.k8s.io"], &["selfsubjectreviews"]),
        ],
    },
    Role {
        name: "system:discovery",
        part_of: None,
        rules: &[urls(
            &["get"],
            &[
                "/api",
                "/api/*",
                "/apis",
                "/apis/*",
                "/healthz",
                "/livez",
                "/openapi",
                "/openapi/*",
                "/readyz",
                "/version",
                "/version/",
            ],
        )],
    },
    Role {
        name: "system:monitoring",
        part_of: None,
        rules: &[
            urls(
                &["get"],
                &[
                    "/healthz",
                    "/healthz/*",
                    "/livez",
                    "/livez/*",
                    "/metrics",
                    "/metrics/slis",
                    "/readyz",
                    "/readyz/*",
                ],
            ),
            rule(&["get"], CORE, &["nodes/metrics"]),
        ],
    },
    Role {
        name: "system:public-info-viewer",
        part_of: None,
        rules: &[urls(&["get"], &["/healthz", "/livez", "/readyz", "/version", "/version/"])],
    },
    Role {
        name: "system:service-account-issuer-discovery",
        part_of: None,
        rules: &[urls(
            &["get"],
            &[
                "/.well-known/openid-configuration",
                "/.well-known/openid-configuration/",
                "/openid/v1/jwks",
                "/openid/v1/jwks/",
            ],
        )],
    },
];

/// Those that bundles bind.
pub const ADD_ON_ROLES: &[Role] = &[
    Role {
        name: "system:kube-aggregator",
        part_of: None,
        rules: &[rule(READ, CORE, &["endpoints", "services"])],
    },
    Role {
        name: "system:kube-dns",
        part_of: None,
        rules: &[rule(&["list", "watch"], CORE, &["endpoints", "services"])],
    },
    Role {
        name: "system:kubelet-api-admin",
        part_of: None,
        rules: &[
            rule(READ, CORE, &["nodes"]),
            rule(&["proxy"], CORE, &["nodes"]),
            rule(&["*"], CORE, &["nodes/log", "nodes/metrics", "nodes/proxy", "nodes/stats"]),
            rule(&["*"], CORE, &["nodes/configz", "nodes/healthz", "nodes/pods"]),
        ],
    },
    Role {
        name: "system:node-bootstrapper",
        part_of: None,
        rules: &[rule(
            &["create", "get", "list", "watch"],
            &["certificates.k8s.io"],
            &["certificatesigningrequests"],
        )],
    },
    Role {
        name: "system:node-problem-detector",
        part_of: None,
        rules: &[
            rule(&["get"], CORE, &["nodes"]),
            rule(&["patch"], CORE, &["nodes/status"]),
            rule(&["create", "patch", "update"], &["", "events.k8s.io"], &["events"]),
        ],
    },
    Role {
        name: "system:node-proxier",
        part_of: None,
        rules: &[
            rule(&["list", "watch"], CORE, &["endpoints", "services"]),
            rule(READ, CORE, &["nodes"]),
            rule(&["create", "patch", "update"], &["", "events.k8s.io"], &["events"]),
            rule(&["list", "watch"], &["networking.k8s.io"], &["servicecidrs"]),
            rule(&["list", "watch"], &["discovery.k8s.io"], &["endpointslices"]),
        ],
    },
    Role {
        name: "system:persistent-volume-provisioner",
        part_of: None,
        rules: &[
            rule(&["create", "delete", "get", "list", "watch"], CORE, &["persistentvolumes"]),
            rule(&["get", "list", "update", "watch"], CORE, &["persistentvolumeclaims"]),
            rule(READ, &["storage.k8s.io"], &["storageclasses"]),
            rule(&["watch"], CORE, &["events"]),
            rule(&["create", "patch", "update"], &["", "events.k8s.io"], &["events"]),
        ],
    },
    Role {
        name: "system:volume-scheduler",
        part_of: None,
        rules: &[
            rule(&["get", "list", "patch", "update", "watch"], CORE, &["persistentvolumes"]),
            rule(READ, &["storage.k8s.io"], &["storageclasses"]),
            rule(&["get", "list", "patch", "update", "watch"], CORE, &["persistentvolumeclaims"]),
        ],
    },
    Role {
        name: "system:heapster",
        part_of: None,
        rules: &[
            rule(READ, CORE, &["events", "namespaces", "nodes", "pods"]),
            rule(READ, &["extensions"], &["deployments"]),
        ],
    },
];

/// The Roles in `kube-system` that bundles bind.
pub const SYSTEM_ROLES: &[Role] = &[Role {
    name: "extension-apiserver-authentication-reader",
    part_of: None,
    rules: &[Rule { names: &["extension-apiserver-authentication"], ..rule(READ, CORE, &["configmaps"]) }],
}];

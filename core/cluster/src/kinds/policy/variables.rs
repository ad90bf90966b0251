//! The types of a policy's variables. Mirrors `BuildRequestType` and `BuildNamespaceType` in
//! k8s.io/apiserver/pkg/admission/plugin/cel.

use cel::declared::{BOOL, DYN, Declared, INT, STRING, TIMESTAMP, list_of, map_of};

const GROUP_VERSION_KIND: Declared = Declared::Object(
    "kubernetes.GroupVersionKind",
    &[("group", STRING), ("version", STRING), ("kind", STRING)],
);

const GROUP_VERSION_RESOURCE: Declared = Declared::Object(
    "kubernetes.GroupVersionResource",
    &[("group", STRING), ("version", STRING), ("resource", STRING)],
);

const USER_INFO: Declared = Declared::Object(
    "kubernetes.UserInfo",
    &[
        ("username", STRING),
        ("uid", STRING),
        ("groups", list_of(&STRING)),
        ("extra", map_of(&STRING, &list_of(&STRING))),
    ],
);

pub const ADMISSION_REQUEST: Declared = Declared::Object(
    "kubernetes.AdmissionRequest",
    &[
        ("kind", GROUP_VERSION_KIND),
        ("resource", GROUP_VERSION_RESOURCE),
        ("subResource", STRING),
        ("requestKind", GROUP_VERSION_KIND),
        ("requestResource", GROUP_VERSION_RESOURCE),
        ("requestSubResource", STRING),
        ("name", STRING),
        ("namespace", STRING),
        ("operation", STRING),
        ("userInfo", USER_INFO),
        ("dryRun", BOOL),
        ("options", DYN),
    ],
);

const NAMESPACE_METADATA: Declared = Declared::Object(
    "kubernetes.NamespaceMetadata",
    &[
        ("name", STRING),
        ("generateName", STRING),
        ("namespace", STRING),
        ("labels", map_of(&STRING, &STRING)),
        ("annotations", map_of(&STRING, &STRING)),
        ("UID", STRING),
        ("creationTimestamp", TIMESTAMP),
        ("deletionGracePeriodSeconds", INT),
        ("deletionTimestamp", TIMESTAMP),
        ("generation", INT),
        ("resourceVersion", STRING),
        ("finalizers", list_of(&STRING)),
    ],
);

const NAMESPACE_SPEC: Declared =
    Declared::Object("kubernetes.NamespaceSpec", &[("finalizers", list_of(&STRING))]);

const NAMESPACE_CONDITION: Declared = Declared::Object(
    "kubernetes.NamespaceCondition",
    &[
        ("status", STRING),
        ("type", STRING),
        ("lastTransitionTime", TIMESTAMP),
        ("message", STRING),
        ("reason", STRING),
    ],
);

const NAMESPACE_STATUS: Declared = Declared::Object(
    "kubernetes.NamespaceStatus",
    &[("conditions", list_of(&NAMESPACE_CONDITION)), ("phase", STRING)],
);

pub const NAMESPACE: Declared = Declared::Object(
    "kubernetes.Namespace",
    &[("metadata", NAMESPACE_METADATA), ("spec", NAMESPACE_SPEC), ("status", NAMESPACE_STATUS)],
);

//! The names of the admission plugins that the server has, by which they are switched off.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Plugin {
    NamespaceLifecycle,
    LimitRanger,
    ServiceAccount,
    TaintNodesByCondition,
    PodSecurity,
    Priority,
    DefaultTolerationSeconds,
    DefaultStorageClass,
    StorageObjectInUseProtection,
    RuntimeClass,
    DefaultIngressClass,
    MutatingAdmissionPolicy,
    MutatingAdmissionWebhook,
    ValidatingAdmissionPolicy,
    ValidatingAdmissionWebhook,
    ResourceQuota,
}

impl Plugin {
    /// `None` for a plugin that the server lacks.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "NamespaceLifecycle" => Self::NamespaceLifecycle,
            "LimitRanger" => Self::LimitRanger,
            "ServiceAccount" => Self::ServiceAccount,
            "TaintNodesByCondition" => Self::TaintNodesByCondition,
            "PodSecurity" => Self::PodSecurity,
            "Priority" => Self::Priority,
            "DefaultTolerationSeconds" => Self::DefaultTolerationSeconds,
            "DefaultStorageClass" => Self::DefaultStorageClass,
            "StorageObjectInUseProtection" => Self::StorageObjectInUseProtection,
            "RuntimeClass" => Self::RuntimeClass,
            "DefaultIngressClass" => Self::DefaultIngressClass,
            "MutatingAdmissionPolicy" => Self::MutatingAdmissionPolicy,
            "MutatingAdmissionWebhook" => Self::MutatingAdmissionWebhook,
            "ValidatingAdmissionPolicy" => Self::ValidatingAdmissionPolicy,
            "ValidatingAdmissionWebhook" => Self::ValidatingAdmissionWebhook,
            "ResourceQuota" => Self::ResourceQuota,
            _ => return None,
        })
    }
}

//! The names that a CRD needs and an object doesn't give.

/// The name of a kind's resource, by the regular rules of English.
pub fn plural(kind: &str) -> String {
    let singular = kind.to_lowercase();
    if let Some(stem) = singular.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'i', 'o', 'u'])) {
        format!("{stem}ies")
    } else if ["s", "x", "z", "ch", "sh"].iter().any(|ending| singular.ends_with(ending)) {
        singular + "es"
    } else {
        singular + "s"
    }
}

/// Whether a CRD in this group must say that Kubernetes has approved it, or has not.
pub fn is_protected(group: &str) -> bool {
    ["k8s.io", "kubernetes.io"]
        .iter()
        .any(|domain| group == *domain || group.ends_with(&format!(".{domain}")))
}

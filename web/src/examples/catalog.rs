//! What the Examples menu offers.

use crate::words::say;

/// Gives a text in the reader's language.
pub type Text = fn() -> String;

pub struct Example {
    /// Its name in an address, which must stay.
    pub name: &'static str,
    pub title: Text,
    pub summary: Text,
    pub source: Source,
}

pub enum Source {
    /// The folder of its name in `static/examples`, or the file in `static/recipes`.
    Site,
    /// Files of a release on GitHub. They are other people's, so the site holds no copy.
    Release { repository: &'static str, tag: &'static str, paths: &'static [&'static str] },
}

pub const GROUPS: [(Text, &[Example]); 3] = [
    (|| say!("examples-recipes"), RECIPES),
    (|| say!("examples-working"), WORKING),
    (|| say!("examples-projects"), PROJECTS),
];

const RECIPES: &[Example] = &[
    on_site("immutable", || say!("example-immutable"), || say!("example-immutable-summary")),
    on_site("set-once", || say!("example-set-once"), || say!("example-set-once-summary")),
    on_site("one-of", || say!("example-one-of"), || say!("example-one-of-summary")),
    on_site("conditions", || say!("example-conditions"), || say!("example-conditions-summary")),
    on_site("keyed-list", || say!("example-keyed-list"), || say!("example-keyed-list-summary")),
    on_site("two-versions", || say!("example-two-versions"), || say!("example-two-versions-summary")),
];

/// The field that a recipe is about, which lies below the first screen of its CRD.
pub fn subject_of(recipe: &str) -> Option<&'static str> {
    match recipe {
        "immutable" => Some("spec.zone"),
        "set-once" => Some("spec.owner"),
        "one-of" => Some("spec.bucket"),
        "conditions" => Some("status.conditions"),
        "keyed-list" => Some("spec.ports"),
        "two-versions" => Some("spec.workers"),
        _ => None,
    }
}

const WORKING: &[Example] = &[
    on_site("website", || say!("example-website"), || say!("example-website-summary")),
    on_site("database", || say!("example-database"), || say!("example-database-summary")),
    on_site("certificate", || say!("example-certificate"), || say!("example-certificate-summary")),
    on_site("pizza-order", || say!("example-pizza-order"), || say!("example-pizza-order-summary")),
    on_site("webhooks", || say!("example-webhooks"), || say!("example-webhooks-summary")),
];

const PROJECTS: &[Example] = &[
    Example {
        name: "gateway-api",
        title: || "Gateway API".into(),
        summary: || say!("example-gateway-api-summary"),
        source: Source::Release {
            repository: "kubernetes-sigs/gateway-api",
            tag: "v1.6.1",
            paths: &[
                "config/crd/standard/gateway.networking.k8s.io_gateways.yaml",
                "config/crd/standard/gateway.networking.k8s.io_httproutes.yaml",
                "examples/standard/simple-gateway/gateway.yaml",
                "examples/standard/simple-gateway/httproute.yaml",
            ],
        },
    },
    Example {
        name: "cert-manager",
        title: || "cert-manager".into(),
        summary: || "Certificate".into(),
        source: Source::Release {
            repository: "cert-manager/cert-manager",
            tag: "v1.21.1",
            paths: &["deploy/crds/cert-manager.io_certificates.yaml"],
        },
    },
    Example {
        name: "prometheus",
        title: || "Prometheus Operator".into(),
        summary: || "ServiceMonitor".into(),
        source: Source::Release {
            repository: "prometheus-operator/prometheus-operator",
            tag: "v0.93.0",
            paths: &[
                "example/prometheus-operator-crd/monitoring.coreos.com_servicemonitors.yaml",
                "example/user-guides/getting-started/example-app-service-monitor.yaml",
            ],
        },
    },
    Example {
        name: "argo-cd",
        title: || "Argo CD".into(),
        summary: || "Application".into(),
        source: Source::Release {
            repository: "argoproj/argo-cd",
            tag: "v3.5.1",
            paths: &["manifests/crds/application-crd.yaml"],
        },
    },
    Example {
        name: "flux",
        title: || "Flux".into(),
        summary: || "GitRepository".into(),
        source: Source::Release {
            repository: "fluxcd/source-controller",
            tag: "v1.9.1",
            paths: &[
                "config/crd/bases/source.toolkit.fluxcd.io_gitrepositories.yaml",
                "config/samples/source_v1_gitrepository.yaml",
            ],
        },
    },
    Example {
        name: "keda",
        title: || "KEDA".into(),
        summary: || "ScaledObject".into(),
        source: Source::Release {
            repository: "kedacore/keda",
            tag: "v2.20.2",
            paths: &[
                "config/crd/bases/keda.sh_scaledobjects.yaml",
                "config/samples/keda_v1alpha1_scaledobject.yaml",
            ],
        },
    },
];

const fn on_site(name: &'static str, title: Text, summary: Text) -> Example {
    Example { name, title, summary, source: Source::Site }
}

pub fn named(name: &str) -> Option<&'static Example> {
    GROUPS.iter().flat_map(|(_, examples)| *examples).find(|example| example.name == name)
}

impl Example {
    pub fn label(&self) -> String {
        match self.source {
            Source::Site => (self.title)(),
            Source::Release { tag, .. } => format!("{} {tag}", (self.title)()),
        }
    }
}

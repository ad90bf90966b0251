//! What the Examples menu offers.

pub struct Example {
    /// Its name in an address, which must stay.
    pub name: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    pub source: Source,
}

pub enum Source {
    /// The folder of its name in `static/examples`, or the file in `static/recipes`.
    Site,
    /// Files of a release on GitHub. They are other people's, so the site holds no copy.
    Release { repository: &'static str, tag: &'static str, paths: &'static [&'static str] },
}

pub const GROUPS: [(&str, &[Example]); 3] = [
    ("Recipes", RECIPES),
    ("With an operator or a webhook", WORKING),
    ("Projects, fetched from GitHub", PROJECTS),
];

const RECIPES: &[Example] = &[
    on_site("immutable", "An immutable field", "Neither changed nor removed"),
    on_site("set-once", "A field that is set once", "Optional at first, and then fixed"),
    on_site("one-of", "One of several fields", "Exactly one, with a clear message"),
    on_site("conditions", "Conditions", "The standard shape, for kubectl wait"),
    on_site("keyed-list", "A list with keys", "No duplicates, merged item by item"),
    on_site("two-versions", "Two versions", "One stored, one deprecated"),
];

const WORKING: &[Example] = &[
    on_site("website", "Website", "Children that an operator keeps up"),
    on_site("database", "Database", "Conditions, and a finalizer"),
    on_site("certificate", "Certificate", "A Secret that is renewed on time"),
    on_site("pizza-order", "Pizza order", "A status that moves through steps"),
    on_site("webhooks", "Webhooks", "Defaulting, refusing and converting"),
];

const PROJECTS: &[Example] = &[
    Example {
        name: "gateway-api",
        title: "Gateway API",
        summary: "HTTPRoute and Gateway",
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
        title: "cert-manager",
        summary: "Certificate",
        source: Source::Release {
            repository: "cert-manager/cert-manager",
            tag: "v1.21.1",
            paths: &["deploy/crds/cert-manager.io_certificates.yaml"],
        },
    },
    Example {
        name: "prometheus",
        title: "Prometheus Operator",
        summary: "ServiceMonitor",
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
        title: "Argo CD",
        summary: "Application",
        source: Source::Release {
            repository: "argoproj/argo-cd",
            tag: "v3.5.1",
            paths: &["manifests/crds/application-crd.yaml"],
        },
    },
    Example {
        name: "flux",
        title: "Flux",
        summary: "GitRepository",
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
        title: "KEDA",
        summary: "ScaledObject",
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

const fn on_site(name: &'static str, title: &'static str, summary: &'static str) -> Example {
    Example { name, title, summary, source: Source::Site }
}

pub fn named(name: &str) -> Option<&'static Example> {
    GROUPS.iter().flat_map(|(_, examples)| *examples).find(|example| example.name == name)
}

impl Example {
    pub fn label(&self) -> String {
        match self.source {
            Source::Site => self.title.into(),
            Source::Release { tag, .. } => format!("{} {tag}", self.title),
        }
    }
}

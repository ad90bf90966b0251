//! The checks, and the convention behind each.

use words::say;

const ARCHITECTURE: &str =
    "https://github.com/kubernetes/community/blob/master/contributors/devel/sig-architecture";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Check {
    Secrets,
    StatusSubresource,
    Conditions,
    Phase,
    TopLevelFields,
    Names,
    Constants,
    Floats,
    IntegerFormat,
    Nullable,
    RequiredDefault,
    MapsOfObjects,
    ListType,
    UnboundedLists,
    UnboundedMaps,
    UnboundedStrings,
    UnboundedNumbers,
    RuleMessages,
    Descriptions,
}

struct Convention {
    id: &'static str,
    title: String,
    reason: String,
    guide: Guide,
}

/// A document of Kubernetes, and the anchor in it.
enum Guide {
    Conventions(&'static str),
    Changes(&'static str),
    Secrets,
}

impl Check {
    /// Those that are hardest to put right after a release come first.
    pub const ALL: [Self; 19] = [
        Self::Secrets,
        Self::StatusSubresource,
        Self::Conditions,
        Self::Phase,
        Self::TopLevelFields,
        Self::Names,
        Self::Constants,
        Self::Floats,
        Self::IntegerFormat,
        Self::Nullable,
        Self::RequiredDefault,
        Self::MapsOfObjects,
        Self::ListType,
        Self::UnboundedLists,
        Self::UnboundedMaps,
        Self::UnboundedStrings,
        Self::UnboundedNumbers,
        Self::RuleMessages,
        Self::Descriptions,
    ];

    pub fn named(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|check| check.id() == id)
    }

    pub fn id(self) -> &'static str {
        self.convention().id
    }

    pub fn title(self) -> String {
        self.convention().title
    }

    /// Backticks enclose code.
    pub fn reason(self) -> String {
        self.convention().reason
    }

    pub fn link(self) -> String {
        match self.convention().guide {
            Guide::Conventions(section) => format!("{ARCHITECTURE}/api-conventions.md#{section}"),
            Guide::Changes(section) => format!("{ARCHITECTURE}/api_changes.md#{section}"),
            Guide::Secrets => "https://kubernetes.io/docs/concepts/security/secrets-good-practices/".into(),
        }
    }

    fn convention(self) -> Convention {
        match self {
            Self::Secrets => Convention {
                id: "secrets",
                title: say!("check-secrets"),
                reason: say!("check-secrets-reason"),
                guide: Guide::Secrets,
            },
            Self::StatusSubresource => Convention {
                id: "status-subresource",
                title: say!("check-status-subresource"),
                reason: say!("check-status-subresource-reason"),
                guide: Guide::Conventions("spec-and-status"),
            },
            Self::Conditions => Convention {
                id: "conditions",
                title: say!("check-conditions"),
                reason: say!("check-conditions-reason"),
                guide: Guide::Conventions("typical-status-properties"),
            },
            Self::Phase => Convention {
                id: "phase",
                title: say!("check-phase"),
                reason: say!("check-phase-reason"),
                guide: Guide::Conventions("typical-status-properties"),
            },
            Self::TopLevelFields => Convention {
                id: "top-level-fields",
                title: say!("check-top-level-fields"),
                reason: say!("check-top-level-fields-reason"),
                guide: Guide::Conventions("spec-and-status"),
            },
            Self::Names => Convention {
                id: "names",
                title: say!("check-names"),
                reason: say!("check-names-reason"),
                guide: Guide::Conventions("naming-conventions"),
            },
            Self::Constants => Convention {
                id: "constants",
                title: say!("check-constants"),
                reason: say!("check-constants-reason"),
                guide: Guide::Conventions("constants"),
            },
            Self::Floats => Convention {
                id: "floats",
                title: say!("check-floats"),
                reason: say!("check-floats-reason"),
                guide: Guide::Conventions("primitive-types"),
            },
            Self::IntegerFormat => Convention {
                id: "integer-format",
                title: say!("check-integer-format"),
                reason: say!("check-integer-format-reason"),
                guide: Guide::Conventions("primitive-types"),
            },
            Self::Nullable => Convention {
                id: "nullable",
                title: say!("check-nullable"),
                reason: say!("check-nullable-reason"),
                guide: Guide::Conventions("nullable"),
            },
            Self::RequiredDefault => Convention {
                id: "required-default",
                title: say!("check-required-default"),
                reason: say!("check-required-default-reason"),
                guide: Guide::Conventions("optional-vs-required"),
            },
            Self::MapsOfObjects => Convention {
                id: "maps-of-objects",
                title: say!("check-maps-of-objects"),
                reason: say!("check-maps-of-objects-reason"),
                guide: Guide::Conventions("lists-of-named-subobjects-preferred-over-maps"),
            },
            Self::ListType => Convention {
                id: "list-type",
                title: say!("check-list-type"),
                reason: say!("check-list-type-reason"),
                guide: Guide::Conventions("list-fields"),
            },
            Self::UnboundedLists => Convention {
                id: "unbounded-lists",
                title: say!("check-unbounded-lists"),
                reason: say!("check-unbounded-lists-reason"),
                guide: Guide::Conventions("list-fields"),
            },
            Self::UnboundedMaps => Convention {
                id: "unbounded-maps",
                title: say!("check-unbounded-maps"),
                reason: say!("check-unbounded-maps-reason"),
                guide: Guide::Conventions("map-fields"),
            },
            Self::UnboundedStrings => Convention {
                id: "unbounded-strings",
                title: say!("check-unbounded-strings"),
                reason: say!("check-unbounded-strings-reason"),
                guide: Guide::Conventions("string-fields"),
            },
            Self::UnboundedNumbers => Convention {
                id: "unbounded-numbers",
                title: say!("check-unbounded-numbers"),
                reason: say!("check-unbounded-numbers-reason"),
                guide: Guide::Conventions("numeric-fields"),
            },
            Self::RuleMessages => Convention {
                id: "rule-messages",
                title: say!("check-rule-messages"),
                reason: say!("check-rule-messages-reason"),
                guide: Guide::Conventions("error-messages"),
            },
            Self::Descriptions => Convention {
                id: "descriptions",
                title: say!("check-descriptions"),
                reason: say!("check-descriptions-reason"),
                guide: Guide::Changes("edit-typesgo"),
            },
        }
    }
}

//! The checks, and the convention behind each.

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
    title: &'static str,
    reason: &'static str,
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

    pub fn title(self) -> &'static str {
        self.convention().title
    }

    /// Backticks enclose code.
    pub fn reason(self) -> &'static str {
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
                title: "Secrets in plain fields",
                reason: "Whoever may read the object reads the secret, and so do audit logs and Git. Refer to a Secret, \
                         which has its own permissions.",
                guide: Guide::Secrets,
            },
            Self::StatusSubresource => Convention {
                id: "status-subresource",
                title: "Status without its subresource",
                reason: "Without the subresource, whoever may edit `spec` may also overwrite `status`, and each change \
                         of status raises `metadata.generation`.",
                guide: Guide::Conventions("spec-and-status"),
            },
            Self::Conditions => Convention {
                id: "conditions",
                title: "The shape of conditions",
                reason: "`kubectl wait` and other tools read the conditions of every kind alike, and several \
                         controllers can share a list that is keyed by `type`.",
                guide: Guide::Conventions("typical-status-properties"),
            },
            Self::Phase => Convention {
                id: "phase",
                title: "A phase in the status",
                reason: "A new phase breaks every client that knows the old ones. A new condition breaks none.",
                guide: Guide::Conventions("typical-status-properties"),
            },
            Self::TopLevelFields => Convention {
                id: "top-level-fields",
                title: "Fields beside spec and status",
                reason: "Tools and permissions tell what is wanted from what is observed by `spec` and `status`. A \
                         third field is neither.",
                guide: Guide::Conventions("spec-and-status"),
            },
            Self::Names => Convention {
                id: "names",
                title: "Names",
                reason: "People guess names from the rest of Kubernetes, and a name cannot change within a version \
                         once that is released.",
                guide: Guide::Conventions("naming-conventions"),
            },
            Self::Constants => Convention {
                id: "constants",
                title: "The spelling of choices",
                reason: "Kubernetes writes choices like `IfNotPresent`, except for proper names such as `iptables`.",
                guide: Guide::Conventions("constants"),
            },
            Self::Floats => Convention {
                id: "floats",
                title: "Floating-point numbers",
                reason: "A fraction can change on its way through another language or encoding. Use an integer in a \
                         smaller unit, or a quantity such as `250m`.",
                guide: Guide::Conventions("primitive-types"),
            },
            Self::IntegerFormat => Convention {
                id: "integer-format",
                title: "Integers without a size",
                reason: "Generated clients choose their type by the format, `int32` or `int64`.",
                guide: Guide::Conventions("primitive-types"),
            },
            Self::Nullable => Convention {
                id: "nullable",
                title: "Nullable fields",
                reason: "In a merge patch `null` removes a field, so clients cannot reliably set or keep it.",
                guide: Guide::Conventions("nullable"),
            },
            Self::RequiredDefault => Convention {
                id: "required-default",
                title: "Required fields with a default",
                reason: "The server fills the default in before it looks for required fields, but editors and other \
                         validators demand a value.",
                guide: Guide::Conventions("optional-vs-required"),
            },
            Self::MapsOfObjects => Convention {
                id: "maps-of-objects",
                title: "Maps of objects",
                reason: "A reader cannot tell the names that users chose from the fields of the API. Use a list of \
                         objects with a `name`, keyed by it.",
                guide: Guide::Conventions("lists-of-named-subobjects-preferred-over-maps"),
            },
            Self::ListType => Convention {
                id: "list-type",
                title: "Lists without a type",
                reason: "The type decides whether server-side apply merges a list (`set`, `map`) or replaces it \
                         (`atomic`, the default), and whether duplicates are refused.",
                guide: Guide::Conventions("list-fields"),
            },
            Self::UnboundedLists => Convention {
                id: "unbounded-lists",
                title: "Lists of any length",
                reason: "A limit can be raised later, but not added without breaking someone. Without one, a rule's \
                         cost is estimated for the longest list that fits in a request.",
                guide: Guide::Conventions("list-fields"),
            },
            Self::UnboundedMaps => Convention {
                id: "unbounded-maps",
                title: "Maps of any size",
                reason: "A limit can be raised later, but not added without breaking someone. Without one, a rule's \
                         cost is estimated for the largest map that fits in a request.",
                guide: Guide::Conventions("map-fields"),
            },
            Self::UnboundedStrings => Convention {
                id: "unbounded-strings",
                title: "Strings of any length",
                reason: "A limit can be raised later, but not added without breaking someone. Without one, a rule's \
                         cost is estimated for a string of 3 MB.",
                guide: Guide::Conventions("string-fields"),
            },
            Self::UnboundedNumbers => Convention {
                id: "unbounded-numbers",
                title: "Numbers without bounds",
                reason: "Whatever the schema lets through, negative or huge, the controller has to cope with.",
                guide: Guide::Conventions("numeric-fields"),
            },
            Self::RuleMessages => Convention {
                id: "rule-messages",
                title: "Rules without a message",
                reason: "Whoever breaks the rule is shown its CEL, and not what to write instead.",
                guide: Guide::Conventions("error-messages"),
            },
            Self::Descriptions => Convention {
                id: "descriptions",
                title: "Missing descriptions",
                reason: "Descriptions are all that `kubectl explain`, editors and generated references can tell users.",
                guide: Guide::Changes("edit-typesgo"),
            },
        }
    }
}

//! What changed after 1.34 for CRDs, custom resources and policies.

use crate::Release;

/// The engine's own questions, which are no part of the stable API.
#[doc(hidden)]
impl Release {
    /// MutatingAdmissionPolicy and its binding became `v1`, and on by default, in 1.36.
    pub fn has_mutating_admission_policies(self) -> bool {
        self >= Self::V1_36
    }

    /// Since 1.35, the error of a failed rule quotes the value, unless that is an object or a list. Before, it quoted
    /// the name of its type.
    pub fn quotes_values_of_failed_rules(self) -> bool {
        self >= Self::V1_35
    }

    /// Since 1.35, the formats `k8s-short-name` and `k8s-long-name` are enforced. 1.34 only accepted them.
    pub fn enforces_name_formats(self) -> bool {
        self >= Self::V1_35
    }

    /// `sort`, `distinct`, `slice` and their kin came with 1.34, so new expressions may use them since 1.35.
    pub fn has_list_extensions(self) -> bool {
        self >= Self::V1_35
    }

    /// Since 1.35, the errors of labels count in "bytes", and say "label key" for "qualified name".
    pub fn has_reworded_label_errors(self) -> bool {
        self >= Self::V1_35
    }

    /// The feature gate `CRDObservedGenerationTracking` is on by default since 1.36.
    pub fn keeps_observed_generations_of_crds(self) -> bool {
        self >= Self::V1_36
    }

    /// Since 1.36, a number must fit its `format`, such as `int32`, and the formats of other types are ignored.
    pub fn checks_ranges_of_number_formats(self) -> bool {
        self >= Self::V1_36
    }

    /// Since 1.36, a schema's `example` and `externalDocs` are published in OpenAPI.
    pub fn publishes_examples(self) -> bool {
        self >= Self::V1_36
    }

    /// 1.37 added the scope, the versions and more to the table of CRDs.
    pub fn has_detailed_crd_table(self) -> bool {
        self >= Self::V1_37
    }

    /// Since 1.37, the cost of a rule is estimated for a `metadata.name` of at most 253 characters.
    pub fn bounds_names_in_cost_estimates(self) -> bool {
        self >= Self::V1_37
    }

    /// Since 1.37, a new list of type `set` whose items are objects or lists earns a warning.
    pub fn warns_of_sets_of_composites(self) -> bool {
        self >= Self::V1_37
    }

    /// Since 1.37, an error in `ownerReferences` says which one it is about, and an empty field is "Required".
    pub fn indexes_owner_errors(self) -> bool {
        self >= Self::V1_37
    }

    /// Since 1.37, the syntax of a patch is checked first, with errors of its own.
    pub fn has_reworded_request_errors(self) -> bool {
        self >= Self::V1_37
    }

    /// Since 1.37, the admission plugin `NamespaceLifecycle` lets objects be updated whose namespace is gone.
    pub fn allows_updates_in_missing_namespaces(self) -> bool {
        self >= Self::V1_37
    }

    /// 1.37 has cel-go 0.29, which dropped `duration(int)`, checks more arguments and charges some calls differently.
    pub fn has_cel_go_29(self) -> bool {
        self >= Self::V1_37
    }

    /// The later patches of 1.35 are built with Go 1.26, which reads MAC addresses without separators, and wants a
    /// bracket to start its URL's host.
    pub fn has_go_26(self) -> bool {
        self >= Self::V1_35
    }

    /// Since 1.36, Go's setting `urlstrictcolons` is on: the port of an HTTP URL starts at its host's first colon.
    pub fn refuses_colons_in_http_hosts(self) -> bool {
        self >= Self::V1_36
    }

    /// Since 1.35, a DELETE whose options can't be decoded is a bad request, and no longer an error of the server.
    pub fn blames_clients_for_bad_delete_options(self) -> bool {
        self >= Self::V1_35
    }

    /// Since 1.36, a write to `status` owns no metadata of a custom resource. Before, it owned none of a CRD's.
    pub fn matches_reset_fields_to_status_writes(self) -> bool {
        self >= Self::V1_36
    }

    /// Since 1.37, a write whose owners can't be worked out keeps the old `managedFields`. Before, it dropped them.
    pub fn keeps_owners_when_tracking_fails(self) -> bool {
        self >= Self::V1_37
    }

    /// Since 1.37, an apply or a PUT that creates an object drops its `deletionTimestamp`, as a POST does.
    pub fn wipes_system_fields_on_every_create(self) -> bool {
        self >= Self::V1_37
    }

    /// Since 1.37, the error of a CRD's failed precondition starts in lower case.
    pub fn has_lower_case_crd_precondition_errors(self) -> bool {
        self >= Self::V1_37
    }

    /// Since 1.37, rules read the items of sets, and the keys of merged map lists, as they read any other value.
    pub fn compares_list_items_as_read(self) -> bool {
        self >= Self::V1_37
    }

    /// Errors name the scheme of custom resources after the line that makes it.
    pub fn scheme_of_custom_resources(self) -> &'static str {
        if self >= Self::V1_35 {
            "pkg/apiserver/customresource_handler.go:781"
        } else {
            "pkg/apiserver/customresource_handler.go:730"
        }
    }

    /// Since 1.37, a number just below an integer passes for it, in `multipleOf` and `type`. Before, only a positive one just
    /// above did.
    pub fn rounds_to_the_nearest_integer(self) -> bool {
        self >= Self::V1_37
    }

    /// The feature gate `ConstrainedImpersonation` is on by default since 1.36.
    pub fn has_constrained_impersonation(self) -> bool {
        self >= Self::V1_36
    }

    /// How many of a request's failed validations the audit log gets. Before 1.37, it got the first.
    pub fn most_audited_failures(self) -> usize {
        if self >= Self::V1_37 { 50 } else { 1 }
    }

    /// The feature gate `ExcludeAdmissionWebhookVirtualResources` is on by default since 1.37.
    pub fn keeps_reviews_from_webhooks(self) -> bool {
        self >= Self::V1_37
    }

    /// Since 1.36, a policy, binding or webhook configuration earns a warning for a name in `.static.k8s.io`.
    pub fn warns_of_static_names(self) -> bool {
        self >= Self::V1_36
    }

    /// Since 1.37, none can be created with such a name: `ManifestBasedAdmissionControlConfig`.
    pub fn reserves_static_names(self) -> bool {
        self >= Self::V1_37
    }

    /// Since 1.37, an object whose conversion fails is called corrupt: `AllowUnsafeMalformedObjectDeletion` is on.
    pub fn names_unreadable_objects(self) -> bool {
        self >= Self::V1_37
    }

    /// Since 1.35, the path in an error of type has the names of Go's embedded structs, such as `VolumeSource`.
    pub fn names_embedded_structs(self) -> bool {
        self >= Self::V1_35
    }
}

//! What changed after 1.34 in kubectl. A cluster comes with the kubectl of its own release.

use crate::Release;

/// The engine's own questions, which are no part of the stable API.
#[doc(hidden)]
impl Release {
    /// `-o kyaml` is on by default since 1.35.
    pub fn prints_kyaml(self) -> bool {
        self >= Self::V1_35
    }

    /// 1.35 added `--as-user-extra`.
    pub fn impersonates_with_extras(self) -> bool {
        self >= Self::V1_35
    }

    /// Since 1.35, `scale` does not put "no objects passed to scale" before the server's error.
    pub fn has_plain_scale_errors(self) -> bool {
        self >= Self::V1_35
    }

    /// Since 1.35, `describe` writes the parts of a field's name in title case.
    pub fn describes_with_title_case(self) -> bool {
        self >= Self::V1_35
    }

    /// Since 1.35, `describe` puts the field that an event is about before its message.
    pub fn describes_field_paths_of_events(self) -> bool {
        self >= Self::V1_35
    }

    /// Since 1.35, `config set-context` takes `-n`.
    pub fn has_namespace_shorthand_in_contexts(self) -> bool {
        self >= Self::V1_35
    }

    /// Since 1.35, `autoscale` writes a namespace that was asked for into its object.
    pub fn autoscales_in_named_namespace(self) -> bool {
        self >= Self::V1_35
    }

    /// Since 1.36, `apply --dry-run=client` applies its patch locally, and says whether it changes anything.
    pub fn merges_in_client_dry_runs(self) -> bool {
        self >= Self::V1_36
    }

    /// Since 1.36, `ls`, `remove` and `inspect` suggest a verb, and `ps` suggests none.
    pub fn suggests_verbs_by_synonym(self) -> bool {
        self >= Self::V1_36
    }

    /// The Kustomize that is built into kubectl.
    pub fn kustomize_version(self) -> &'static str {
        if self >= Self::V1_36 { "v5.8.1" } else { "v5.7.1" }
    }

    /// 1.36 took `kuberc` out of `alpha`.
    pub fn has_kuberc_verb(self) -> bool {
        self >= Self::V1_36
    }

    /// 1.36 added `diff --show-secrets`.
    pub fn can_show_secrets_in_diffs(self) -> bool {
        self >= Self::V1_36
    }

    /// 1.36 added `explain -R`.
    pub fn has_recursive_shorthand_in_explain(self) -> bool {
        self >= Self::V1_36
    }

    /// Since 1.36, `label` says "modified" when it both adds and removes, and sends no patch that changes nothing.
    pub fn reports_label_changes_exactly(self) -> bool {
        self >= Self::V1_36
    }

    /// Since 1.36, `rollout undo` warns if the object has a last applied configuration.
    pub fn warns_of_undoing_applied_objects(self) -> bool {
        self >= Self::V1_36
    }

    /// Since 1.36, `scale -o` prints the new number of replicas.
    pub fn prints_scaled_replicas(self) -> bool {
        self >= Self::V1_36
    }

    /// Since 1.36, `wait` takes `--for` several times.
    pub fn waits_for_several_conditions(self) -> bool {
        self >= Self::V1_36
    }

    /// Since 1.36, `describe` leaves events out for several objects, unless it is given `--show-events`.
    pub fn describes_events_of_single_objects_only(self) -> bool {
        self >= Self::V1_36
    }

    /// Since 1.36, `describe` keeps the case of the parts of a field's name that are not all in lower case.
    pub fn describes_with_acronyms(self) -> bool {
        self >= Self::V1_36
    }

    /// 1.36 added a CronJob's time zone and a Service's application protocols to `describe`.
    pub fn describes_time_zones_and_app_protocols(self) -> bool {
        self >= Self::V1_36
    }

    /// 1.37 added `explain --max-depth`.
    pub fn limits_depth_of_explanations(self) -> bool {
        self >= Self::V1_37
    }

    /// Since 1.37, `get` refuses `-L` with `-o custom-columns`.
    pub fn refuses_label_columns_in_custom_columns(self) -> bool {
        self >= Self::V1_37
    }

    /// Since 1.37, the error of an unknown resource type has its group.
    pub fn names_groups_of_unknown_types(self) -> bool {
        self >= Self::V1_37
    }

    /// 1.37 spelled out the thresholds of probes in `describe`, and added the policies of a StatefulSet.
    pub fn describes_thresholds_and_policies(self) -> bool {
        self >= Self::V1_37
    }

    /// 1.37 added `--proxy-url`.
    pub fn has_proxy_flag(self) -> bool {
        self >= Self::V1_37
    }

    /// Since 1.37, client-go logs a failed discovery under a message of its own.
    pub fn logs_discovery_errors_with_context(self) -> bool {
        self >= Self::V1_37
    }

    /// Since 1.37, a table's header is as wide as the bytes of its widest cell.
    pub fn pads_headers_to_cells(self) -> bool {
        self >= Self::V1_37
    }

    /// Since 1.35, `get --watch` no longer checks itself that its files hold one kind.
    pub fn leaves_mixed_watches_to_the_builder(self) -> bool {
        self >= Self::V1_35
    }

    /// 1.37 rewrote `run`: it reads its flags first, words its errors anew, and prints the pod before the service.
    pub fn validates_run_without_generators(self) -> bool {
        self >= Self::V1_37
    }

    /// Since 1.37, `annotate` selects objects with `ResourceBuilderFlags`, which gathers the errors of the kubeconfig.
    pub fn annotates_with_builder_flags(self) -> bool {
        self >= Self::V1_37
    }

    /// Since 1.35, `auth reconcile` doesn't look at the error of a binding, and goes on with a nil pointer.
    pub fn crashes_on_unreconciled_bindings(self) -> bool {
        self >= Self::V1_35
    }

    /// Only 1.35 has anything in `alpha`: `kuberc`.
    pub fn has_alpha_verbs(self) -> bool {
        self == Self::V1_35
    }
}

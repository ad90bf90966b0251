//! What changed from 1.30 to 1.34 in the acceptance of CRDs and policies.
//!
//! A server lets new expressions use only what the release before it had, so that a cluster can be rolled back. So
//! a CEL library counts from the release after the one that it came with. See `DefaultCompatibilityVersion` in
//! `apiserver/pkg/cel/environment`.

use crate::Release;

/// The engine's own questions, which are no part of the stable API.
#[doc(hidden)]
impl Release {
    /// The release that runs stored rules and policies. A server offers them more than it offers new ones.
    pub fn for_stored_expressions(self) -> Self {
        self.max(Self::V1_34)
    }

    /// `ip`, `cidr`, `isIP` and their kin came with 1.30.
    pub fn has_network_library(self) -> bool {
        self >= Self::V1_31
    }

    /// `format.named`, `format.dns1123Label` and their kin came with 1.31.
    pub fn has_format_library(self) -> bool {
        self >= Self::V1_32
    }

    /// `fieldSelector` and `labelSelector` came to the authorizer with 1.31.
    pub fn has_authorizer_selectors(self) -> bool {
        self >= Self::V1_32
    }

    /// `self.namespace` for `self.__namespace__` came with 1.31.
    pub fn allows_keywords_as_field_names(self) -> bool {
        self >= Self::V1_32
    }

    /// `all(key, value, ..)`, `transformList` and their kin came with 1.32.
    pub fn has_two_variable_comprehensions(self) -> bool {
        self >= Self::V1_33
    }

    /// `semver` and `isSemver` came with 1.33.
    pub fn has_semver_library(self) -> bool {
        self >= Self::V1_34
    }

    /// `first`, `last`, `optional.unwrap` and `unwrapOpt` came with cel-go 0.23. Kubernetes does not pin the version of
    /// the library of optionals, so it had them at once.
    pub fn has_optional_list_functions(self) -> bool {
        self >= Self::V1_33
    }

    /// cel-go 0.23 refuses `\ud800` in a string.
    pub fn refuses_surrogates_in_cel_strings(self) -> bool {
        self >= Self::V1_33
    }

    /// Since cel-go 0.20, the arguments of `format` are checked against its clauses when it is compiled.
    pub fn checks_format_strings(self) -> bool {
        self >= Self::V1_31
    }

    /// cel-go 0.20 declares the name `optional_type`.
    pub fn has_optional_type_name(self) -> bool {
        self >= Self::V1_31
    }

    /// Since cel-go 0.22, `optMap` and `optFlatMap` copy their target. Before, the checker met the same nodes twice,
    /// and failed on any whose type it had to infer.
    pub fn copies_target_of_optional_macros(self) -> bool {
        self >= Self::V1_32
    }

    /// Since 1.32, the checker takes `duration` and `timestamp` for types, and no longer for values.
    pub fn takes_time_names_for_types(self) -> bool {
        self >= Self::V1_32
    }

    /// Since 1.32, a policy whose expression has the wrong type is told which it has.
    pub fn names_wrong_result_type(self) -> bool {
        self >= Self::V1_32
    }

    /// 1.32 estimates `==` on addresses, quantities and URLs. Before, their sizes were unknown, and so was its cost.
    pub fn estimates_equality_of_library_values(self) -> bool {
        self >= Self::V1_32
    }

    /// The estimator of cel-go 0.23 follows the sizes of the items of literals, of the results of `map`, `all` and
    /// `dyn`, and of optionals.
    pub fn estimates_sizes_of_computed_values(self) -> bool {
        self >= Self::V1_33
    }

    /// Since 1.34, `maxLength` bounds the estimated size of an int-or-string.
    pub fn bounds_int_or_string_by_max_length(self) -> bool {
        self >= Self::V1_34
    }

    /// The feature gate `CustomResourceFieldSelectors` is on by default since 1.31. Before, the field was dropped.
    pub fn has_selectable_fields(self) -> bool {
        self >= Self::V1_31
    }

    /// Since 1.31, an update may not break the `caBundle` of a conversion webhook.
    pub fn validates_conversion_ca_bundles(self) -> bool {
        self >= Self::V1_31
    }

    /// 1.34 added the formats `k8s-short-name` and `k8s-long-name`, and warns of formats that it does not know.
    pub fn knows_which_formats_it_supports(self) -> bool {
        self >= Self::V1_34
    }

    /// Since 1.34, an error quotes a Go struct as JSON, and no longer in Go's syntax.
    pub fn quotes_structs_as_json(self) -> bool {
        self >= Self::V1_34
    }

    /// 1.34 took the name of the field out of details such as "fieldPath must be a valid path".
    pub fn omits_field_names_from_details(self) -> bool {
        self >= Self::V1_34
    }

    /// The release whose CEL libraries a rule may use once it is stored: a server has those that the next one offers to all.
    pub fn for_libraries_of_stored_rules(self) -> Self {
        if self.has_list_extensions() { self } else { Self::ALL[self.index() + 1] }
    }
}

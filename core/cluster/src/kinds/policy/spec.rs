//! Policies, bindings and the entries of webhook configurations, as the engine reads them once they are valid.
//!
//! Mirrors the types of `api/admissionregistration/v1`.

use api::selector::LabelSelector;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::kinds::crd::definition::ClientConfig;
use crate::kinds::read::read;

/// That of a validating policy or of a mutating one, each of which lacks the other's fields.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct PolicySpec {
    pub param_kind: Option<ParamKind>,
    pub match_constraints: MatchResources,
    pub validations: Vec<Validation>,
    pub failure_policy: FailurePolicy,
    pub audit_annotations: Vec<AuditAnnotation>,
    pub match_conditions: Vec<NamedExpression>,
    pub variables: Vec<NamedExpression>,
    pub mutations: Vec<Mutation>,
    pub reinvocation_policy: ReinvocationPolicy,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct BindingSpec {
    pub policy_name: String,
    pub param_ref: Option<ParamRef>,
    pub match_resources: MatchResources,
    pub validation_actions: Vec<ValidationAction>,
}

/// A MutatingWebhookConfiguration or a ValidatingWebhookConfiguration.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct WebhookConfiguration {
    pub webhooks: Vec<Webhook>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Webhook {
    pub name: String,
    pub client_config: ClientConfig,
    pub rules: Vec<Rule>,
    pub failure_policy: FailurePolicy,
    pub match_policy: MatchPolicy,
    #[serde(deserialize_with = "label_selector")]
    pub namespace_selector: LabelSelector,
    #[serde(deserialize_with = "label_selector")]
    pub object_selector: LabelSelector,
    pub timeout_seconds: u64,
    pub admission_review_versions: Vec<String>,
    pub reinvocation_policy: ReinvocationPolicy,
    pub match_conditions: Vec<NamedExpression>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ParamKind {
    pub api_version: String,
    pub kind: String,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ParamRef {
    pub name: Option<String>,
    pub namespace: Option<String>,
    #[serde(deserialize_with = "label_selector")]
    pub selector: LabelSelector,
    pub parameter_not_found_action: ParameterNotFoundAction,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct MatchResources {
    #[serde(deserialize_with = "label_selector")]
    pub namespace_selector: LabelSelector,
    #[serde(deserialize_with = "label_selector")]
    pub object_selector: LabelSelector,
    /// Without any, a binding is about all that its policy is about.
    pub resource_rules: Option<Vec<Rule>>,
    pub exclude_resource_rules: Vec<Rule>,
    pub match_policy: MatchPolicy,
}

/// A `NamedRuleWithOperations`. Any entry may be `*`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Rule {
    pub resource_names: Vec<String>,
    pub operations: Vec<String>,
    pub api_groups: Vec<String>,
    pub api_versions: Vec<String>,
    pub resources: Vec<String>,
    pub scope: RuleScope,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Validation {
    pub expression: String,
    pub message: String,
    pub reason: Option<String>,
    pub message_expression: String,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct AuditAnnotation {
    pub key: String,
    pub value_expression: String,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Mutation {
    pub patch_type: PatchType,
    pub apply_configuration: PatchExpression,
    pub json_patch: PatchExpression,
}

/// An `ApplyConfiguration` or a `JSONPatch`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct PatchExpression {
    pub expression: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum PatchType {
    #[default]
    ApplyConfiguration,
    #[serde(rename = "JSONPatch")]
    JsonPatch,
}

/// A `Variable` or a `MatchCondition`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct NamedExpression {
    pub name: String,
    pub expression: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum FailurePolicy {
    #[default]
    Fail,
    Ignore,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum MatchPolicy {
    #[default]
    Equivalent,
    Exact,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum ReinvocationPolicy {
    #[default]
    Never,
    IfNeeded,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum ParameterNotFoundAction {
    #[default]
    Allow,
    Deny,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum RuleScope {
    #[default]
    #[serde(rename = "*")]
    All,
    Cluster,
    Namespaced,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum ValidationAction {
    Deny,
    Warn,
    Audit,
}

impl PolicySpec {
    pub fn of(policy: &Value) -> Self {
        read(&policy["spec"])
    }
}

impl BindingSpec {
    pub fn of(binding: &Value) -> Self {
        read(&binding["spec"])
    }
}

impl Mutation {
    pub fn expression(&self) -> &str {
        match self.patch_type {
            PatchType::ApplyConfiguration => &self.apply_configuration.expression,
            PatchType::JsonPatch => &self.json_patch.expression,
        }
    }
}

impl Webhook {
    /// The same criteria, as a policy would state them.
    pub fn match_resources(&self) -> MatchResources {
        MatchResources {
            namespace_selector: self.namespace_selector.clone(),
            object_selector: self.object_selector.clone(),
            resource_rules: Some(self.rules.clone()),
            exclude_resource_rules: Vec::new(),
            match_policy: self.match_policy,
        }
    }
}

impl ValidationAction {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Deny => "Deny",
            Self::Warn => "Warn",
            Self::Audit => "Audit",
        }
    }
}

fn label_selector<'de, D: Deserializer<'de>>(deserializer: D) -> Result<LabelSelector, D::Error> {
    Ok(LabelSelector::from_json(&Value::deserialize(deserializer)?))
}

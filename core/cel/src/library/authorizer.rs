//! The `authorizer` of policies: calls that describe an access, and `check`, which asks about it.
//!
//! Mirrors `Authz` and `AuthzSelectors` in k8s.io/apiserver/pkg/cel/library.

use super::{Args, Function, function, method};
use crate::Bindings;
use crate::cost::Cost::*;
use crate::declared::*;
use crate::value::{Error, Opaque, Outcome, Val};
use api::{UserInfo, names};

pub const AUTHORIZER: &str = "kubernetes.authorization.Authorizer";
pub const RESOURCE_CHECK: &str = "kubernetes.authorization.ResourceCheck";
const PATH_CHECK: &str = "kubernetes.authorization.PathCheck";
const GROUP_CHECK: &str = "kubernetes.authorization.GroupCheck";
const DECISION: &str = "kubernetes.authorization.Decision";

const AUTHORIZER_TYPE: Declared = Declared::Library(AUTHORIZER);
const RESOURCE_CHECK_TYPE: Declared = Declared::Library(RESOURCE_CHECK);
const PATH_CHECK_TYPE: Declared = Declared::Library(PATH_CHECK);
const GROUP_CHECK_TYPE: Declared = Declared::Library(GROUP_CHECK);
const DECISION_TYPE: Declared = Declared::Library(DECISION);

pub static FUNCTIONS: [Function; 9] = [
    function(
        &["serviceAccount"],
        &[method(AUTHORIZER_TYPE, &[STRING, STRING], AUTHORIZER_TYPE)],
        Unit,
        describe,
    ),
    function(&["path"], &[method(AUTHORIZER_TYPE, &[STRING], PATH_CHECK_TYPE)], Unit, describe),
    function(&["group"], &[method(AUTHORIZER_TYPE, &[STRING], GROUP_CHECK_TYPE)], Unit, describe),
    function(&["resource"], &[method(GROUP_CHECK_TYPE, &[STRING], RESOURCE_CHECK_TYPE)], Unit, describe),
    function(
        &["subresource", "namespace", "name"],
        &[method(RESOURCE_CHECK_TYPE, &[STRING], RESOURCE_CHECK_TYPE)],
        Unit,
        describe,
    ),
    function(
        &["fieldSelector", "labelSelector"],
        &[method(RESOURCE_CHECK_TYPE, &[STRING], RESOURCE_CHECK_TYPE)],
        Selector,
        describe,
    )
    .only_if(api::Release::has_authorizer_selectors),
    // The interpreter calls `check` below, which needs the bindings.
    function(&["check"], &[method(T, &[STRING], DECISION_TYPE)], Authorization, describe)
        .for_each_type(&[PATH_CHECK_TYPE, RESOURCE_CHECK_TYPE]),
    function(&["allowed", "errored"], &[method(DECISION_TYPE, &[], BOOL)], Unit, decision),
    function(&["reason", "error"], &[method(DECISION_TYPE, &[], STRING)], Unit, decision),
];

/// What a check asks about. Selectors are left out, since RBAC takes no notice of them.
#[derive(Clone, Default)]
pub struct Access {
    /// Who asks, unless it is the request's user.
    pub user: Option<UserInfo>,
    pub verb: String,
    /// Empty for a resource.
    pub path: String,
    pub group: String,
    pub resource: String,
    pub subresource: String,
    pub namespace: String,
    pub name: String,
}

pub enum Step {
    /// The name of its type, and the access as far as it is described.
    Describing(&'static str, Box<Access>),
    Decided(bool, String),
}

impl Step {
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Describing(name, _) => name,
            Self::Decided(..) => DECISION,
        }
    }
}

/// A value of the type `AUTHORIZER` or `RESOURCE_CHECK`.
pub fn value<'a>(type_name: &'static str, access: Access) -> Val<'a> {
    Opaque::Authorization(Step::Describing(type_name, access.into())).into()
}

pub(crate) fn check<'a>(values: &[Val<'a>], bindings: &dyn Bindings<'a>) -> Outcome<'a> {
    let args = Args { name: "check", values, release: Default::default() };
    let (Ok(Opaque::Authorization(Step::Describing(_, access))), Ok(verb)) = (args.opaque(0), args.text(1))
    else {
        return Err(args.no_overload());
    };
    let (is_allowed, reason) = bindings.authorize(&Access { verb: verb.into(), ..Access::clone(access) });
    Ok(Opaque::Authorization(Step::Decided(is_allowed, reason)).into())
}

fn describe<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    let Opaque::Authorization(Step::Describing(_, access)) = args.opaque(0)? else {
        return Err(Error::WrongArguments);
    };
    let mut access = Access::clone(access);
    let text = args.text(1)?;
    let (field, type_name) = match args.name {
        "serviceAccount" => {
            access.user = Some(service_account(text, args.text(2)?)?);
            (None, AUTHORIZER)
        }
        "path" | "resource" if text.trim().is_empty() => {
            return Err(format!("{} must not be empty", args.name).into());
        }
        "path" => (Some(&mut access.path), PATH_CHECK),
        "group" => (Some(&mut access.group), GROUP_CHECK),
        "resource" => (Some(&mut access.resource), RESOURCE_CHECK),
        "subresource" => (Some(&mut access.subresource), RESOURCE_CHECK),
        "namespace" => (Some(&mut access.namespace), RESOURCE_CHECK),
        "name" => (Some(&mut access.name), RESOURCE_CHECK),
        _ => (None, RESOURCE_CHECK),
    };
    if let Some(field) = field {
        text.clone_into(field);
    }
    Ok(value(type_name, access))
}

fn service_account(namespace: &str, name: &str) -> Result<UserInfo, Error> {
    if !names::dns1123_subdomain(name).is_empty() {
        return Err("Invalid service account name".into());
    }
    if !names::dns1123_label(namespace).is_empty() {
        return Err("Invalid service account namespace".into());
    }
    Ok(UserInfo {
        name: UserInfo::service_account_name(namespace, name),
        groups: vec!["system:serviceaccounts".into(), format!("system:serviceaccounts:{namespace}")],
        ..UserInfo::default()
    })
}

fn decision<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    let Opaque::Authorization(Step::Decided(is_allowed, reason)) = args.opaque(0)? else {
        return Err(Error::WrongArguments);
    };
    Ok(match args.name {
        "allowed" => (*is_allowed).into(),
        "reason" => reason.clone().into(),
        "errored" => false.into(),
        _ => "".into(),
    })
}

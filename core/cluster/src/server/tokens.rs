//! The tokens of service accounts: the `token` subresource issues them, and requests and TokenReviews show them.
//!
//! Mirrors `k8s.io/kubernetes/pkg/registry/core/serviceaccount/storage`: `TokenREST.Create`; and
//! `pkg/serviceaccount`: `Claims` and `validator.Validate`. A token is signed with HS256, not with a key pair.

use hmac::{Hmac, Mac};
use serde_json::Value;
use sha2::Sha256;

use super::route::Target;
use super::{Call, Server};
use crate::kinds::Resource;
use crate::kinds::builtin::check::{At, Findings};
use crate::kinds::builtin::pod::volume::check_token_lifetime;
use api::{Fact, GroupResource, Meta, Response, Status, UserInfo};
use text::json::{self, ValueExt, object};
use text::time::Time;
use text::{base64, go};

/// Also the audience of the API server itself.
const ISSUER: &str = "https://kubernetes.default.svc";
const HEADER: &str = r#"{"alg":"HS256","typ":"JWT"}"#;
/// What a token can be bound to: the kind, its resource, and its claim.
const HOLDERS: [(&str, &str, &str); 3] =
    [("Pod", "pods", "pod"), ("Secret", "secrets", "secret"), ("Node", "nodes", "node")];

/// Whom a valid token stands for, and to which of the wanted audiences.
pub(super) struct Bearer {
    pub user: UserInfo,
    audiences: Vec<Value>,
}

impl Call<'_> {
    #[inline(never)]
    pub(super) fn issue_token(&mut self, target: &Target, body: &Resource) -> Result<Response, Status> {
        let mut request = self.decode_body(target, body)?;
        self.decoded(&request);
        let account = self.load(target)?.ok_or_else(|| target.not_found())?;

        let findings = Findings::default();
        let root = At::root(&request, &findings);
        for (field, wanted) in [("name", account.name()), ("namespace", account.namespace())] {
            if let Some(given) = root.at("metadata").get(field).filter(|given| given.text() != wanted) {
                given.invalid(&format!("must match the service account {field} if specified"));
            }
        }
        check_token_lifetime(&root.at("spec.expirationSeconds"));
        let errors = findings.finish(&mut self.notes);
        if !errors.is_empty() {
            return Err(self.invalid(&body.group, &body.kind, "", &errors));
        }

        for field in ["name", "namespace", "uid"] {
            request.slot("metadata").copy_field(field, &account["metadata"]);
        }
        let now = self.server.now;
        request.set_meta("creationTimestamp", now.to_string());
        if request["spec"]["audiences"].items().is_empty() {
            request.slot("spec").set("audiences", [ISSUER]);
        }
        let mut subject =
            object([("namespace", account.namespace().into()), ("serviceaccount", identity(&account))]);
        if let Some(reference) =
            request["spec"].get("boundObjectRef").filter(|reference| !reference.is_null())
        {
            let (claim, holder) = self.server.find_holder(reference, &account)?;
            subject.set(claim, identity(holder));
        }
        let expiry = now.seconds() + request["spec"]["expirationSeconds"].as_i64().unwrap_or_default();
        let claims = object([
            ("aud", request["spec"]["audiences"].clone()),
            ("exp", expiry.into()),
            ("iat", now.seconds().into()),
            ("iss", ISSUER.into()),
            ("jti", self.server.random.uid().into()),
            ("kubernetes.io", subject),
            ("nbf", now.seconds().into()),
            ("sub", UserInfo::service_account_name(account.namespace(), account.name()).into()),
        ]);
        let signed = [encode(HEADER.as_bytes()), encode(json::to_string(&claims).as_bytes())].join(".");
        let signature = self.server.signer(&signed).map(|signer| encode(&signer.finalize().into_bytes()));
        let token = [signed, signature.unwrap_or_default()].join(".");
        let expiry = Time(expiry * 1000).to_string();
        request.set("status", object([("token", token.into()), ("expirationTimestamp", expiry.into())]));
        self.pass(Fact::Reviewed);
        self.respond_as(201, body, &request)
    }
}

impl Server {
    /// The `status` of a TokenReview.
    pub(super) fn review_token(&self, spec: &Value) -> Result<Value, Status> {
        let Some(token) = spec["token"].as_str() else {
            return Err(Status::bad_request("token is required for TokenReview in authentication".into()));
        };
        Ok(match self.verify(token, spec["audiences"].items()) {
            Ok(Bearer { user, audiences }) => object([
                ("authenticated", true.into()),
                ("user", user.to_json()),
                ("audiences", audiences.into()),
            ]),
            Err(reason) => {
                let reasons: Vec<_> = ["invalid bearer token".into()].into_iter().chain(reason).collect();
                object([("user", object([])), ("error", go::aggregate(&reasons).into())])
            }
        })
    }

    /// The user of an `Authorization` header.
    pub fn bearer(&self, authorization: &str) -> Option<UserInfo> {
        let (_, token) =
            authorization.split_once(' ').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))?;
        Some(self.verify(token.trim(), &[]).ok()?.user)
    }

    /// The error has a reason only if this server made the token.
    fn verify(&self, token: &str, audiences: &[Value]) -> Result<Bearer, Option<String>> {
        let claims = self.signed_claims(token).ok_or(None)?;
        let own = [Value::from(ISSUER)];
        let wanted = if audiences.is_empty() { &own } else { audiences };
        let audiences: Vec<_> =
            wanted.iter().filter(|audience| claims["aud"].items().contains(audience)).cloned().collect();
        if audiences.is_empty() {
            let listed =
                |audiences: &[Value]| go::quote_list(&audiences.iter().map(Value::text).collect::<Vec<_>>());
            let has = listed(claims["aud"].items());
            let needs = listed(wanted);
            return Err(Some(format!("token audiences {has} is invalid for the target audiences {needs}")));
        }
        if claims["exp"].as_i64() < Some(self.now.seconds()) {
            return Err(Some("service account token has expired".into()));
        }

        let subject = &claims["kubernetes.io"];
        let find = |resource: &str, claim: &Value| {
            let namespace = if resource == "nodes" { "" } else { subject["namespace"].text() };
            self.store
                .find("", resource, namespace, claim["name"].text())
                .filter(|found| claim["uid"] == found.uid())
        };
        let Some(account) = find("serviceaccounts", &subject["serviceaccount"]) else {
            let name = subject["serviceaccount"]["name"].text();
            return Err(Some(Status::not_found(&GroupResource::new("", "serviceaccounts"), name).message));
        };
        let mut user =
            UserInfo { name: claims["sub"].text().into(), uid: account.uid().into(), ..UserInfo::default() };
        user.add_implied_groups();
        user.extra.push((
            "authentication.kubernetes.io/credential-id".into(),
            format!("JTI={}", claims["jti"].text()),
        ));
        for (_, resource, claim) in HOLDERS.into_iter().filter(|(_, _, claim)| !subject[claim].is_null()) {
            if find(resource, &subject[claim]).is_none() {
                return Err(Some("service account token has been invalidated".into()));
            }
            for field in ["name", "uid"].into_iter().filter(|_| claim != "secret") {
                user.extra.push((
                    format!("authentication.kubernetes.io/{claim}-{field}"),
                    subject[claim][field].text().into(),
                ));
            }
        }
        Ok(Bearer { user, audiences })
    }

    fn signed_claims(&self, token: &str) -> Option<Value> {
        let (signed, signature) = token.rsplit_once('.')?;
        self.signer(signed)?.verify_slice(&decode(signature)?).ok()?;
        json::parse(str::from_utf8(&decode(signed.split_once('.')?.1)?).ok()?).ok()
    }

    fn signer(&self, signed: &str) -> Option<Hmac<Sha256>> {
        Some(Hmac::new_from_slice(&self.signing_key).ok()?.chain_update(signed))
    }

    /// The object that a token is to be bound to, and the name of its claim.
    fn find_holder(&self, reference: &Value, account: &Value) -> Result<(&'static str, &Value), Status> {
        let kind = reference["kind"].text();
        let name = reference["name"].text();
        let (group, version) = api::split_api_version(reference["apiVersion"].text());
        let Some((_, resource, claim)) =
            HOLDERS.into_iter().find(|(known, _, _)| group.is_empty() && *known == kind)
        else {
            return Err(Status::bad_request(format!(
                "cannot bind token to object of type {group}/{version}, Kind={kind}"
            )));
        };
        let holder =
            self.store.find("", resource, if kind == "Node" { "" } else { account.namespace() }, name);
        let holder = holder.ok_or_else(|| Status::not_found(&GroupResource::new("", resource), name))?;
        if kind == "Pod" && holder["spec"]["serviceAccountName"] != account.name() {
            return Err(Status::bad_request(format!(
                "cannot bind token for serviceaccount {} to pod running with different serviceaccount name.",
                go::quote(account.name())
            )));
        }
        if let Some(uid) = reference["uid"].as_str().filter(|uid| *uid != holder.uid()) {
            let why = format!(
                "the UID in the bound object reference ({uid}) does not match the UID in record. The object might have \
                 been deleted and then recreated"
            );
            return Err(Status::conflict(&GroupResource::new("", kind), name, &why));
        }
        Ok((claim, holder))
    }
}

fn identity(of: &Value) -> Value {
    object([("name", of.name().into()), ("uid", of.uid().into())])
}

/// The parts of a JWT have no padding.
fn encode(bytes: &[u8]) -> String {
    base64::encode_in(bytes, base64::URL).trim_end_matches('=').into()
}

fn decode(part: &str) -> Option<Vec<u8>> {
    base64::decode_in(&format!("{part:=<0$}", part.len().next_multiple_of(4)), base64::URL).ok()
}

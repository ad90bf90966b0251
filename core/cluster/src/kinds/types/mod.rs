//! The Go types of the built-in kinds, one package for each group and version.
//!
//! `scripts/generate-types` writes the files in `generated`. Each is read when one of its types is first used.

mod defaults;

use schema::typed::{META, Package};

macro_rules! generated {
    ($name:literal) => {
        include_str!(concat!("generated/", $name, ".types"))
    };
}

pub static CORE: Package = Package::with_defaults(generated!("core.v1"), &[&META], defaults::CORE);

pub static ADMISSION_REGISTRATION: Package = Package::with_defaults(
    generated!("admissionregistration.v1"),
    &[&META],
    defaults::ADMISSION_REGISTRATION,
);
pub static API_EXTENSIONS: Package =
    Package::with_defaults(generated!("apiextensions.v1"), &[&META], &[defaults::SERVICE_REFERENCE]);
pub static API_REGISTRATION: Package =
    Package::with_defaults(generated!("apiregistration.v1"), &[&META], &[defaults::SERVICE_REFERENCE]);
pub static APPS: Package = Package::with_defaults(generated!("apps.v1"), &[&CORE], defaults::APPS);
pub static AUTHENTICATION: Package =
    Package::with_defaults(generated!("authentication.v1"), &[&META], defaults::AUTHENTICATION);
pub static AUTHORIZATION: Package = Package::new(generated!("authorization.v1"), &[&META]);
pub static AUTOSCALING_V1: Package =
    Package::with_defaults(generated!("autoscaling.v1"), &[&CORE], defaults::AUTOSCALING);
pub static AUTOSCALING_V2: Package =
    Package::with_defaults(generated!("autoscaling.v2"), &[&CORE], defaults::AUTOSCALING);
pub static BATCH: Package = Package::with_defaults(generated!("batch.v1"), &[&CORE], defaults::BATCH);
pub static CERTIFICATES: Package = Package::new(generated!("certificates.v1"), &[&CORE]);
pub static COORDINATION: Package = Package::new(generated!("coordination.v1"), &[&META]);
pub static DISCOVERY: Package =
    Package::with_defaults(generated!("discovery.v1"), &[&CORE], defaults::DISCOVERY);
pub static EVENTS: Package = Package::new(generated!("events.v1"), &[&CORE]);
pub static FLOW_CONTROL: Package =
    Package::with_defaults(generated!("flowcontrol.v1"), &[&META], defaults::FLOW_CONTROL);
pub static NETWORKING: Package =
    Package::with_defaults(generated!("networking.v1"), &[&CORE], defaults::NETWORKING);
pub static NODE: Package = Package::new(generated!("node.v1"), &[&CORE]);
pub static POLICY: Package = Package::new(generated!("policy.v1"), &[&META]);
pub static RBAC: Package = Package::with_defaults(generated!("rbac.v1"), &[&META], defaults::RBAC);
pub static RESOURCE: Package = Package::new(generated!("resource.v1"), &[&CORE]);
pub static SCHEDULING: Package =
    Package::with_defaults(generated!("scheduling.v1"), &[&CORE], defaults::SCHEDULING);
pub static STORAGE: Package = Package::with_defaults(generated!("storage.v1"), &[&CORE], defaults::STORAGE);
pub static STORAGE_MIGRATION: Package = Package::new(generated!("storagemigration.v1"), &[&META]);

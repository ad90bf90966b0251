//! The flags that every verb takes (`genericclioptions.ConfigFlags.AddFlags`), and those that several verbs share.

use api::Release;

use super::{Flag, Kind};

pub const AS: &Flag = &Flag::string("as", "Act as this user");
pub const AS_GROUP: &Flag = &Flag::array("as-group", "Act as a member of this group, with --as");
pub const AS_UID: &Flag = &Flag::string("as-uid", "Act with this UID, with --as");
pub const AS_USER_EXTRA: &Flag =
    &Flag::array("as-user-extra", "Act with this extra, as KEY=VALUE, with --as")
        .only_if(Release::impersonates_with_extras);
pub const CONTEXT: &Flag = &Flag::string("context", "The kubeconfig context to use");
pub const HELP: &Flag = &Flag::bool("help", "Show this help").short('h');
pub const NAMESPACE: &Flag = &Flag::string("namespace", "The namespace of this request").short('n');
pub const REQUEST_TIMEOUT: &Flag =
    &Flag::string("request-timeout", "How long one request may take; here each is answered at once")
        .default("0");
pub const WARNINGS_AS_ERRORS: &Flag =
    &Flag::bool("warnings-as-errors", "Fail when the server sends a warning");
pub const CACHE_DIR: &Flag =
    &Flag::string("cache-dir", "Changes nothing, as the discovery cache is not a file");
pub const DISABLE_COMPRESSION: &Flag =
    &Flag::bool("disable-compression", "Changes nothing, as no answer is compressed");
pub const MATCH_SERVER_VERSION: &Flag =
    &Flag::bool("match-server-version", "Changes nothing, as the versions match");

pub const CLUSTER: &Flag = &Flag::string("cluster", "The kubeconfig cluster to use; there is only kind-kind");
pub const USER: &Flag = &Flag::string("user", "The kubeconfig user to use");
pub const TOKEN: &Flag = &Flag::string("token", "A bearer token, in place of the user's");
pub const VERBOSITY: &Flag =
    &Flag::int("v", "6 shows each request, 7 its headers too, and 8 the bodies").short('v');

pub const GLOBAL: &[&Flag] = &[
    AS,
    AS_GROUP,
    AS_UID,
    AS_USER_EXTRA,
    CONTEXT,
    HELP,
    NAMESPACE,
    REQUEST_TIMEOUT,
    WARNINGS_AS_ERRORS,
    CACHE_DIR,
    DISABLE_COMPRESSION,
    MATCH_SERVER_VERSION,
    &Flag::unsupported("certificate-authority", Kind::String),
    &Flag::unsupported("client-certificate", Kind::String),
    &Flag::unsupported("client-key", Kind::String),
    CLUSTER,
    &Flag::unsupported("insecure-skip-tls-verify", Kind::Bool).default("false"),
    &Flag::unsupported("kubeconfig", Kind::String),
    &Flag::unsupported("kuberc", Kind::String),
    &Flag::unsupported("log-flush-frequency", Kind::String),
    &Flag::unsupported("password", Kind::String),
    &Flag::unsupported("profile", Kind::String),
    &Flag::unsupported("profile-output", Kind::String),
    &Flag::unsupported("proxy-url", Kind::String).only_if(Release::has_proxy_flag),
    &Flag::unsupported("server", Kind::String).short('s'),
    &Flag::unsupported("tls-server-name", Kind::String),
    TOKEN,
    USER,
    &Flag::unsupported("username", Kind::String),
    VERBOSITY,
    &Flag::unsupported("vmodule", Kind::String),
];

pub const FILENAME: &Flag =
    &Flag::list("filename", "Files, folders or URLs that hold the objects; - is standard input")
        .short('f')
        .naming_files();
pub const RECURSIVE: &Flag = &Flag::bool("recursive", "Read the subfolders of a folder too").short('R');
pub const SELECTOR: &Flag =
    &Flag::string("selector", "Only objects whose labels match, as in app=web,tier!=db").short('l');
pub const FIELD_SELECTOR: &Flag =
    &Flag::string("field-selector", "Only objects whose fields match, as in metadata.name=web");
pub const ALL: &Flag = &Flag::bool("all", "Every object of the type in the namespace");
pub const ALL_NAMESPACES: &Flag = &Flag::bool("all-namespaces", "Look in every namespace").short('A');
pub const CHUNK_SIZE: &Flag =
    &Flag::int("chunk-size", "How many objects to ask for at a time; 0 is all").default("500");
pub const SUBRESOURCE: &Flag =
    &Flag::string("subresource", "Work on this subresource, such as status or scale")
        .choices(&["scale", "status"]);
pub const OUTPUT: &Flag =
    &Flag::string("output", "Print as json, yaml, name, jsonpath=…, jsonpath-as-json=… or go-template=…")
        .short('o')
        .choices(&["custom-columns=", "go-template=", "json", "jsonpath=", "name", "wide", "yaml"]);
pub const NO_HEADERS: &Flag = &Flag::bool("no-headers", "Leave out the line of headers");
pub const SORT_BY: &Flag = &Flag::string("sort-by", "Sort by this JSONPath, such as .metadata.name");
pub const TIMEOUT: &Flag = &Flag::duration("timeout", "How long to wait; 0 is for ever").default("0s");
pub const RAW: &Flag = &Flag::string("raw", "Print the server's answer for this path");
pub const WATCH: &Flag = &Flag::bool("watch", "Go on printing as the objects change").short('w');
pub const LOCAL: &Flag = &Flag::bool("local", "Change the objects of -f and print them, without the server");

pub const KUSTOMIZE: &Flag =
    &Flag::string("kustomize", "Say what to do, as Kustomize is not built in").short('k');

pub const FILES: &[&Flag] = &[FILENAME, RECURSIVE, KUSTOMIZE];

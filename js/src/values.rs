//! The plain data that crosses into JavaScript. js/package/values.generated.ts is made from these types.

use std::collections::BTreeMap;

use api::{Release, Request, Response};
use messages::validation::{File, Settings};
use scenario::Turn;
use serde::{Deserialize, Serialize};
use shell::{DiscoveryCache, Options, Output, Shell};
use ts_rs::TS;

/// How a cluster starts.
#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Setup {
    #[ts(type = "string | undefined")]
    kubernetes: Option<Release>,
    now_ms: i64,
    seed: u64,
    node: bool,
    warm_cache: bool,
}

impl From<Setup> for Shell {
    fn from(Setup { kubernetes, now_ms, seed, node, warm_cache }: Setup) -> Self {
        let discovery_cache = if warm_cache { DiscoveryCache::Warm } else { DiscoveryCache::Cold };
        Self::with_release(kubernetes.unwrap_or_default(), Options { now_ms, seed, node, discovery_cache })
    }
}

/// What a command line printed, and its exit status.
#[derive(Serialize, TS)]
pub struct CommandResult {
    stdout: String,
    stderr: String,
    code: i32,
}

impl From<Output> for CommandResult {
    fn from(Output { stdout, stderr, code }: Output) -> Self {
        Self { stdout, stderr, code }
    }
}

/// A request with nothing left out.
#[derive(Deserialize, TS)]
pub struct Call {
    method: String,
    path: String,
    headers: Vec<(String, String)>,
    body: String,
}

impl From<Call> for Request {
    fn from(Call { method, path, headers, body }: Call) -> Self {
        Self { method, path, headers, body }
    }
}

/// The server's answer to a request.
#[derive(Serialize, TS)]
pub struct Reply {
    status: u16,
    /// Names are in lower case. A repeated header, such as `warning`, is joined with commas.
    #[ts(type = "Record<string, string>")]
    headers: BTreeMap<String, String>,
    body: String,
}

impl From<Response> for Reply {
    fn from(response: Response) -> Self {
        let mut headers = BTreeMap::new();
        for (name, value) in response.headers {
            headers
                .entry(name.to_ascii_lowercase())
                .and_modify(|joined| *joined = format!("{joined}, {value}"))
                .or_insert(value);
        }
        Self { status: response.status, headers, body: response.body }
    }
}

/// How a scenario went.
#[derive(Serialize, TS)]
pub struct ScenarioResult {
    /// How many commands were played.
    pub commands: usize,
    pub mismatches: Vec<Mismatch>,
}

/// A command of a scenario whose output was not the expected one.
#[derive(Serialize, TS)]
pub struct Mismatch {
    command: String,
    /// As the scenario writes it, with times, UIDs and the like masked.
    expected: String,
    actual: String,
}

impl From<Turn> for Mismatch {
    fn from(turn: Turn) -> Self {
        Self { command: turn.input, expected: turn.expected.join("\n"), actual: turn.actual.join("\n") }
    }
}

/// What to validate, and how.
#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Validation {
    /// A release, or a range of them.
    #[ts(type = "string | undefined")]
    pub kubernetes: Option<String>,
    pub files: Vec<File>,
    pub old: Vec<File>,
    pub settings: Settings,
    pub now_ms: i64,
}

#[cfg(all(test, not(target_family = "wasm")))]
mod tests {
    use messages::typescript::Declarations;
    use messages::validation::{Finding, Severity, Status, Verdict};

    use super::*;

    #[test]
    fn the_typescript_types_are_current() {
        Declarations::default()
            .with::<Setup>()
            .with::<CommandResult>()
            .with::<Call>()
            .with::<Reply>()
            .with::<ScenarioResult>()
            .with::<Mismatch>()
            .with::<Validation>()
            .with::<File>()
            .with::<Settings>()
            .with::<Verdict>()
            .with::<Status>()
            .with::<Finding>()
            .with::<Severity>()
            .assert_current("package/values.generated.ts");
    }
}

// Generated from Rust types by `UPDATE=1 cargo test typescript`. Do not edit.

export type WorkEvent = "changedElsewhere" | "saved" | "full" | "unavailable" | "newerFormat";

/**
 * Why a state goes into the history.
 */
export type Keep = { reason: Reason, 
/**
 * Routine states are counted apart, so that they never push out the others.
 */
routine: boolean, };

/**
 * What happened just after a state was kept. It is saved with the state, so the names must not change.
 */
export type Reason = { "kind": "reset" } | { "kind": "restarted" } | { "kind": "restored" } | { "kind": "undone" } | { "kind": "deleted", path: string, } | { "kind": "replaced", name: string, others: number, } | { "kind": "overwritten", name: string, } | { "kind": "typing", name: string, } | { "kind": "edit", name: string, } | { "kind": "command", line: string, } | { "kind": "destructiveCommand", line: string, } | { "kind": "otherTab" } | { "kind": "clusterLost" } | { "kind": "migrated" } | { "kind": "releaseChanged", release: string, } | { "kind": "unknown" };

export type EarlierState = { id: number, time: number, reason: Reason, };

/**
 * The work that was saved under another address: in a lesson, a link or a scenario file.
 */
export type OtherWork = { address: string, title: string, time: number, };

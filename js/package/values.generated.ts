// Generated from Rust types by `UPDATE=1 cargo test typescript`. Do not edit.

/**
 * How a cluster starts.
 */
export type Setup = { kubernetes: string | undefined, nowMs: number, seed: number, node: boolean, warmCache: boolean, };

/**
 * What a command line printed, and its exit status.
 */
export type CommandResult = { stdout: string, stderr: string, code: number, };

/**
 * A request with nothing left out.
 */
export type Call = { method: string, path: string, headers: Array<[string, string]>, body: string, };

/**
 * The server's answer to a request.
 */
export type Reply = { status: number, 
/**
 * Names are in lower case. A repeated header, such as `warning`, is joined with commas.
 */
headers: Record<string, string>, body: string, };

/**
 * How a scenario went.
 */
export type ScenarioResult = { 
/**
 * How many commands were played.
 */
commands: number, mismatches: Array<Mismatch>, };

/**
 * A command of a scenario whose output was not the expected one.
 */
export type Mismatch = { command: string, 
/**
 * As the scenario writes it, with times, UIDs and the like masked.
 */
expected: string, actual: string, };

/**
 * What to validate, and how.
 */
export type Validation = { 
/**
 * A release, or a range of them.
 */
kubernetes: string | undefined, files: Array<File>, old: Array<File>, settings: Settings, nowMs: number, };

export type File = { name: string, text: string, };

export type Settings = { 
/**
 * Tries each custom resource under every served version of its kind.
 */
allVersions: boolean, 
/**
 * Skips an object whose kind is unknown, where it would be an error.
 */
ignoreMissing: boolean, };

/**
 * The answer for one object, or for a part of a file that could not be read as one.
 */
export type Verdict = { file: string, line: number, apiVersion: string, kind: string, namespace: string, name: string, status: Status, findings: Array<Finding>, };

export type Status = "valid" | "invalid" | "skipped";

export type Finding = { severity: Severity, 
/**
 * Such as `spec.ports[0].name`; empty if the finding is about no one field.
 */
field: string, message: string, 
/**
 * Both count from 1, and the column counts characters.
 */
line: number, column: number, };

export type Severity = "error" | "warning";

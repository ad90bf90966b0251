// Generated from Rust types by `UPDATE=1 cargo test typescript`. Do not edit.

export type Fetched = { "Text": string } | { "Status": string } | "Unreachable" | "TooLarge" | "NotText";

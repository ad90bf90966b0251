//! What other releases of Kubernetes would say: to a CRD, to a policy, or to a command line.

pub(crate) mod acceptance;
mod command;

use api::{Release, Releases};
use words::say;

pub use self::command::first_release_for;

/// Releases in words, such as "1.30 to 1.32, 1.35". They come oldest first.
pub(crate) fn in_words(releases: impl IntoIterator<Item = Release>) -> String {
    let describe = |range: Releases| {
        let oldest = range.oldest().to_string();
        let newest = range.newest().to_string();
        if oldest == newest { oldest } else { say!("releases-range", oldest, newest) }
    };
    Releases::covering(releases).into_iter().map(describe).collect::<Vec<_>>().join(", ")
}

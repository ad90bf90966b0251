//! The flag `--kubernetes`, which the commands share.

use api::{Release, Releases};

#[derive(Clone, Copy, clap::Args)]
pub struct Kubernetes {
    /// The release of Kubernetes to answer as, such as 1.37 or latest
    #[arg(long = "kubernetes", value_name = "RELEASE", default_value_t)]
    pub release: Release,
}

impl Kubernetes {
    /// The release, once the user has been told if it is not emulated in full.
    pub fn announced(self) -> Release {
        if let Some(limit) = limit_of([self.release]) {
            anstream::eprintln!("note: {limit}");
        }
        self.release
    }
}

/// Says what is not emulated of these releases, if anything.
pub fn limit_of(releases: impl IntoIterator<Item = Release>) -> Option<String> {
    let partial = Releases::covering(releases.into_iter().filter(|release| !release.is_emulated_in_full()));
    Some(format!(
        "for Kubernetes {}, CRDs and policies are accepted or refused as there, and objects are validated as {} does",
        partial.first()?,
        Release::DEFAULT
    ))
}

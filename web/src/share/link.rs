//! Packs and unpacks links, with the browser's zlib.

use formats::link::{Error, MOST_BYTES, MOST_CHARACTERS, MOST_ITEMS, VERSION, payload};
use formats::scenario::Scenario;
use replay::package::drop_large_downloads;

use crate::address::Destination;
use crate::browser;
use crate::words::say;

#[derive(Clone, PartialEq)]
pub struct Packed {
    pub destination: Destination,
    /// The URLs whose text did not fit, and which the recipient must fetch again.
    pub dropped: Vec<String>,
}

/// `None` if the link could not be opened again.
pub async fn pack(mut scenario: Scenario) -> Option<Packed> {
    if let Some(destination) = pack_whole(&scenario).await {
        return Some(Packed { destination, dropped: Vec::new() });
    }
    let dropped = drop_large_downloads(&mut scenario, |url| say!("share-download-note", url));
    Some(Packed { destination: pack_whole(&scenario).await?, dropped })
}

async fn pack_whole(scenario: &Scenario) -> Option<Destination> {
    let text = scenario.to_string();
    if text.len() > MOST_BYTES || scenario.items.len() > MOST_ITEMS {
        return None;
    }
    let packed = browser::deflate(&text).await.as_string()?;
    (packed.len() <= MOST_CHARACTERS).then(|| Destination::Link(format!("{VERSION}.{packed}")))
}

pub async fn unpack(link: &str) -> Result<String, Error> {
    let text = browser::inflate(payload(link)?, MOST_BYTES).await.map_err(|_| Error::Damaged)?;
    text.as_string().ok_or(Error::TooLarge)
}

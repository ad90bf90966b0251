//! Packs and unpacks links, with the browser's zlib.

use formats::link::{Error, MOST_BYTES, MOST_CHARACTERS, MOST_ITEMS, VERSION, payload};
use formats::scenario::Scenario;

use crate::browser;
use crate::state::without_large_downloads;

/// `None` if the link could not be opened again.
pub async fn pack(scenario: Scenario) -> Option<String> {
    let scenario = without_large_downloads(scenario);
    let text = scenario.to_string();
    if text.len() > MOST_BYTES || scenario.items.len() > MOST_ITEMS {
        return None;
    }
    let packed = browser::deflate(&text).await.as_string()?;
    (packed.len() <= MOST_CHARACTERS).then(|| format!("{VERSION}.{packed}"))
}

pub async fn unpack(link: &str) -> Result<String, Error> {
    let text = browser::inflate(payload(link)?, MOST_BYTES).await.map_err(|_| Error::Damaged)?;
    text.as_string().ok_or(Error::TooLarge)
}

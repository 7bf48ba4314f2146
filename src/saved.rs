//! State as bytes, for another process to take up.

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use crate::{Error, Result};

/// Goes up whenever a release changes what any saved state holds.
const LAYOUT: u64 = 1;

fn checksum(what: &str, bytes: &[u8]) -> [u8; 8] {
    (xxh3_64(bytes) ^ xxh3_64(what.as_bytes()) ^ LAYOUT).to_le_bytes()
}

pub(crate) fn bytes_of(what: &str, state: &impl Serialize) -> Vec<u8> {
    let mut bytes = postcard::to_stdvec(state).expect("the state is plain data");
    bytes.extend(checksum(what, &bytes));
    bytes
}

pub(crate) fn state_in<T: DeserializeOwned>(what: &str, bytes: &[u8]) -> Result<T> {
    let whole = bytes.split_last_chunk().filter(|(state, sum)| **sum == checksum(what, state));
    let state = whole.and_then(|(state, _)| postcard::from_bytes(state).ok());
    state.ok_or_else(|| Error::input(what, "the bytes are damaged, or are not what this release of waterline saves"))
}

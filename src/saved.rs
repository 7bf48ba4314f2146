//! State as bytes, for another process to take up.

use bytemuck::Pod;
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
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

/// Numbers in one block, which is far quicker than one by one. Every platform that waterline runs on is little-endian.
pub(crate) fn write_block<T: Pod, S: Serializer>(values: &[T], to: S) -> std::result::Result<S::Ok, S::Error> {
    to.serialize_bytes(bytemuck::cast_slice(values))
}

pub(crate) fn read_block<'a, T: Pod, Block: From<Vec<T>>, D: Deserializer<'a>>(
    from: D,
) -> std::result::Result<Block, D::Error> {
    let bytes = <&[u8]>::deserialize(from)?;
    let values = bytes.chunks(size_of::<T>()).map(bytemuck::try_pod_read_unaligned);
    let mut all = Vec::with_capacity(values.len());
    for value in values {
        all.push(value.map_err(D::Error::custom)?);
    }
    Ok(all.into())
}

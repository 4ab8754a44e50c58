//! Writing, reading and damaging stored data in several serde formats.

#![allow(dead_code, reason = "each test file uses a part")]

use serde::{Serialize, de::DeserializeOwned};

#[derive(Clone, Copy, Debug)]
pub enum Format {
    Json,
    Postcard,
    Bincode,
    Cbor,
    Ron,
    Toml,
}

impl Format {
    pub const ALL: [Self; 6] = [
        Self::Json,
        Self::Postcard,
        Self::Bincode,
        Self::Cbor,
        Self::Ron,
        Self::Toml,
    ];

    pub fn write(self, value: &impl Serialize) -> Vec<u8> {
        match self {
            Self::Json => (serde_json::to_string(value).unwrap() + "\n").into(),
            Self::Postcard => postcard::to_allocvec(value).unwrap(),
            Self::Bincode => bincode::serialize(value).unwrap(),
            Self::Cbor => {
                let mut bytes = Vec::new();
                ciborium::into_writer(value, &mut bytes).unwrap();
                bytes
            }
            Self::Ron => (ron::to_string(value).unwrap() + "\n").into(),
            Self::Toml => toml::to_string(value).unwrap().into(),
        }
    }

    pub fn read<T: DeserializeOwned>(self, bytes: &[u8]) -> anyhow::Result<T> {
        Ok(match self {
            Self::Json => serde_json::from_slice(bytes)?,
            Self::Postcard => postcard::from_bytes(bytes)?,
            Self::Bincode => bincode::deserialize(bytes)?,
            Self::Cbor => ciborium::from_reader(bytes)?,
            Self::Ron => ron::de::from_bytes(bytes)?,
            Self::Toml => toml::from_slice(bytes)?,
        })
    }
}

/// A copy of `value` through each format.
pub fn round_trips<T: Serialize + DeserializeOwned>(value: &T) -> [T; 6] {
    Format::ALL.map(|format| {
        let copy = format.read(&format.write(value));
        copy.unwrap_or_else(|error| panic!("{format:?}: {error}"))
    })
}

/// Checks, in every format, that no flipped bit and no truncation loads as different data.
pub fn assert_damage_is_refused<T: Serialize + DeserializeOwned>(value: &T) {
    for format in Format::ALL {
        let bytes = format.write(value);
        let flipped = (0..8 * bytes.len()).map(|bit| {
            let mut bytes = bytes.clone();
            bytes[bit / 8] ^= 1 << (bit % 8);
            bytes
        });
        let truncated = (0..bytes.len()).map(|end| bytes[..end].to_vec());
        for damaged in flipped.chain(truncated) {
            if let Ok(loaded) = format.read::<T>(&damaged) {
                assert_eq!(format.write(&loaded), bytes, "{format:?}: {damaged:?}");
            }
        }
    }
}

/// The postcard form of a stored type, with any `content` and the right checksum for it.
pub fn sealed(name: &str, version: u32, content: &impl Serialize) -> Vec<u8> {
    let checksum = crc32fast::hash(&Format::Postcard.write(&(name, version, content)));
    Format::Postcard.write(&(version, checksum, content))
}

//! Serde for tables and p-values. Reading goes through the validating constructors.

#[cfg(feature = "text")]
pub(crate) mod envelope;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error as _};

use crate::table::Count;
use crate::{PValue, Table2x2};

/// Stored as its cells, `[[a, b], [c, d]]`.
impl<C: Count + Serialize> Serialize for Table2x2<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.cells().serialize(serializer)
    }
}

impl<'de, C: Count + Deserialize<'de>> Deserialize<'de> for Table2x2<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_cells(Deserialize::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "PValue", deny_unknown_fields)]
struct StoredP {
    /// Naming the function makes the field required, so that `{}` is not read as p = 0.
    #[serde(deserialize_with = "Option::deserialize")]
    ln: Option<f64>,
}

/// Stored as `{"ln": -4.6}`. For p = 0 that is −∞, which JSON writes as `null`.
impl Serialize for PValue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let ln = Some(self.ln());
        StoredP { ln }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for PValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let ln = StoredP::deserialize(deserializer)?.ln;
        ln.map_or(Ok(Self::ZERO), Self::from_ln)
            .map_err(D::Error::custom)
    }
}

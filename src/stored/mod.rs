//! Serde for tables and p-values. Reading goes through the validating constructors.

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

/// For `serde(with)`: a finite number that is not negative, stored to its last bit.
pub(crate) mod weight {
    use super::{envelope::ExactFloat, *};

    pub fn serialize<S: Serializer>(weight: &f64, serializer: S) -> Result<S::Ok, S::Error> {
        ExactFloat(*weight).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
        let ExactFloat(weight) = ExactFloat::deserialize(deserializer)?;
        let is_valid = (0.0..f64::INFINITY).contains(&weight);
        crate::error::require(is_valid, "a weight", weight, "finite and at least 0")
            .map_err(D::Error::custom)?;
        Ok(weight)
    }
}

/// For `serde(with)`: a p-value whose logarithm is stored to its last bit.
pub(crate) mod exact_p {
    use super::{envelope::ExactFloat, *};

    pub fn serialize<S: Serializer>(p: &PValue, serializer: S) -> Result<S::Ok, S::Error> {
        ExactFloat(p.ln()).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<PValue, D::Error> {
        PValue::from_ln(ExactFloat::deserialize(deserializer)?.0).map_err(D::Error::custom)
    }
}

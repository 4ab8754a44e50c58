//! Small helpers that know nothing of tables or text.

pub(crate) mod buckets;
pub(crate) mod name;
pub(crate) mod order;

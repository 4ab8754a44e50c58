//! What the examples share.

#![allow(dead_code, reason = "each example uses its own part")]

pub mod filings;
pub mod flags;
pub mod formats;
pub mod input;
pub mod number;
pub mod output;
pub mod table;
pub mod word_list;

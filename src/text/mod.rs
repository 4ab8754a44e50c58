//! How does text become tables? The folders below are layers: each imports only from those above it.
//!
//! | folder | question |
//! |---|---|
//! | `tokenizer` | Where do words and sentences end? |
//! | `lexicon` | What is a word? |
//! | `corpus` | Where does it occur? |
//! | `count` | How often? |
//! | `tables` | Which tables does a text give? |
//! | `phrases` | Which sequences act as one word? |
//! | `keywords` | What is this text about? |

mod corpus;
mod count;
mod keywords;
mod lexicon;
mod phrases;
mod tables;
mod tokenizer;

pub use corpus::*;
pub use count::*;
pub use keywords::*;
pub use lexicon::*;
pub use phrases::*;
pub use tables::*;
pub use tokenizer::*;

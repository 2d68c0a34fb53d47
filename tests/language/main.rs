//! Listings, through `tokenize`, `list`, `lint`, `renum`, `fmt` and `build`.

mod accents;
#[path = "../common/mod.rs"]
mod common;
mod free_basic;
mod lint;
mod listings;
mod ranges;
mod rewriting;

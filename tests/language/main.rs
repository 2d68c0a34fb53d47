//! Listings, through `tokenize`, `list`, `lint`, `renum` and `build`.

mod accents;
mod free_basic;
mod lint;
mod listings;
mod rewriting;
mod workshop;

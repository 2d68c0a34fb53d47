//! Listings, through `tokenize`, `list`, `lint`, `renum` and `build`.

mod accents;
mod lint;
mod listings;
mod rewriting;
mod workshop;

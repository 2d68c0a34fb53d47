//! A CPC in a web page.
//!
//! The library is built as two WebAssembly modules. The *player* runs a [`Bundle`]; it is committed,
//! as `player.wasm.gz`, so that [`page`] can write pages with no other tool. The *toolkit* gives the
//! playground its lint, its builds and its links, and is built with the site.
//!
//! JavaScript talks to either in requests, which the tests can also put to the native code.

mod bundle;
#[cfg(any(web_module = "player", web_module = "toolkit"))]
mod exports;
mod genuine;
mod highlight;
mod kept;
mod keys;
mod link;
mod packing;
pub(crate) mod page;
mod player;
mod request;
#[cfg(test)]
mod tests;
mod toolkit;

pub(crate) use bundle::Bundle;

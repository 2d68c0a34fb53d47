//! What joins the rest to a system: its window, its sound and its clock, a web page, or an editor.

#[cfg(feature = "cli")]
pub(crate) mod dap;
#[cfg(all(feature = "window", feature = "sound"))]
pub(crate) mod desktop;
#[cfg(feature = "cli")]
mod framing;
pub(crate) mod launch;
#[cfg(feature = "cli")]
pub(crate) mod lsp;
#[allow(
    dead_code,
    reason = "most of it is reached only from a module's exports"
)]
pub(crate) mod web;

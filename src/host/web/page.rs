//! The one file that plays a bundle: the player's module, its scripts and its style, in HTML.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::{Bundle, genuine};

/// `tools/web-module` makes it.
pub(super) static MODULE: &[u8] = include_bytes!("player.wasm.gz");

const STYLE: &str = include_str!("page/player.css");
const ICON: &str = include_str!("page/icon.svg");

/// Each comes after those that it imports.
const SCRIPTS: [&str; 13] = [
    include_str!("page/dom.js"),
    include_str!("page/words.js"),
    include_str!("page/core.js"),
    include_str!("page/speaker.js"),
    include_str!("page/monitor.js"),
    include_str!("page/saves.js"),
    include_str!("page/typing.js"),
    include_str!("page/keyboard.js"),
    include_str!("page/joystick.js"),
    include_str!("page/gamepads.js"),
    include_str!("page/toolbar.js"),
    include_str!("page/player.js"),
    include_str!("page/main.js"),
];

/// The browser itself then refuses any request.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; \
    style-src 'unsafe-inline'; img-src data:";

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error(
        "a snapshot cannot go in a page, as it may hold Amstrad's ROMs or parts of them: give the \
         program's sources, its disc or its tape"
    )]
    Snapshot,
    #[error("{0} holds a ROM of Amstrad's, and those are never put in a page")]
    GenuineRom(String),
}

pub(crate) fn write(title: &str, bundle: &Bundle) -> Result<String, Refusal> {
    if bundle.snapshot.is_some() {
        return Err(Refusal::Snapshot);
    }
    if let Some(name) = genuine::file_with_rom(&bundle.media, &genuine::CHECKSUMS) {
        return Err(Refusal::GenuineRom(name));
    }
    let (title, bundle) = (escaped(title), bundle.to_text());
    let (icon, module, script) = (STANDARD.encode(ICON), STANDARD.encode(MODULE), script());
    Ok(format!(
        r##"<!doctype html>
<!-- Made with gavial. The emulator and its ROMs are free: MIT or Apache-2.0, as you choose. -->
<html lang="en" class="page">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<meta name="theme-color" content="#15161a">
<title>{title}</title>
<link rel="icon" href="data:image/svg+xml;base64,{icon}">
<style>
{STYLE}</style>
</head>
<body>
<p id="failure" role="alert"></p>
<noscript>This page needs JavaScript. Cette page a besoin de JavaScript.</noscript>
<script type="text/plain" id="bundle">{bundle}</script>
<script type="text/plain" id="module">{module}</script>
<script type="module">
{script}</script>
</body>
</html>
"##
    ))
}

/// The scripts as one. They share a scope there, so their imports are left out.
fn script() -> String {
    let lines = SCRIPTS.iter().flat_map(|it| it.split_inclusive('\n'));
    lines.filter(|it| !it.starts_with("import ")).collect()
}

fn escaped(text: &str) -> String {
    let text = text.replace(char::is_control, " ").replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;")
}

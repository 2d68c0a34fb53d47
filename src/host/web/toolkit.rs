//! What the playground asks for beside the player. `MODEL` is 464, 664 or 6128.
//!
//! | request | body | answer |
//! |---|---|---|
//! | `check MODEL` | a listing | its [marks](super::highlight) |
//! | `bundle MODEL`, `dsk MODEL`, `cdt MODEL`, `html MODEL` | a listing | it, built as that |
//! | `open MODEL` | a file's name, a NUL, and its content | a bundle of it |
//! | `list MODEL` | a listing in any encoding, or a tokenized program | its text |
//! | `link MODEL` | a listing | a link's fragment |
//! | `follow` | a link's fragment | its model, a line feed, and its listing |
//!
//! The last two fail with a word that the page can translate: `damaged`, `too-large` or `newer`.

use std::path::{Path, PathBuf};

use super::packing::PackingError;
use super::request::{Answer, Request};
use super::{Bundle, highlight, link, page};
use crate::drive::Model;
use crate::host::launch;
use crate::media::tape::cdt;
use crate::project::listing::{Compiled, Compiler};
use crate::project::{self, Built, Messages, Opened, Purpose, Settings};
use crate::source::{Limit, MemoryFiles};

const LISTING_NAME: &str = "program.bas";
const PAGE_TITLE: &str = "program";
const BAUD: u32 = 2000;

pub(super) fn answer(request: &[u8]) -> Answer {
    let request = Request::read(request)?;
    if request.verb == "follow" {
        let (model, listing) = link::read(request.text()?).map_err(word_for)?;
        return Ok(format!("{model}\n{listing}").into());
    }
    let model = Model::numbered(request.word(0)?).ok_or_else(|| request.unknown())?;
    let body = request.body;
    Ok(match request.verb {
        "link" => link::write(model, request.text()?)
            .map_err(word_for)?
            .into(),
        "check" => highlight::marks(&compile(model, body)?).into(),
        "list" => compile(model, body)?.files[0].text.clone().into(),
        "open" => {
            let mut parts = body.splitn(2, |&byte| byte == 0);
            let name = String::from_utf8_lossy(parts.next().unwrap_or_default());
            let content = parts.next().unwrap_or_default();
            bundle(model, &name, content)?.to_text().into()
        }
        "bundle" => bundle(model, LISTING_NAME, body)?.to_text().into(),
        "html" => {
            let bundle = bundle(model, LISTING_NAME, body)?;
            page::write(PAGE_TITLE, &bundle).map_err(message)?.into()
        }
        "dsk" => open(model, LISTING_NAME, body)?.opened.discs[0]
            .disc
            .to_dsk(),
        "cdt" => {
            let built = open(model, LISTING_NAME, body)?.built;
            let items = built.map(|it| it.items).unwrap_or_default();
            cdt::write(&project::tape(&items, BAUD).map_err(message)?)
        }
        _ => return Err(request.unknown()),
    })
}

fn message(error: impl ToString) -> String {
    error.to_string()
}

fn word_for(error: PackingError) -> &'static str {
    match error {
        PackingError::Damaged => "damaged",
        PackingError::TooLarge => "too-large",
        PackingError::Newer => "newer",
    }
}

fn compile(model: Model, listing: &[u8]) -> Result<Compiled, String> {
    Limit::LISTING
        .check(listing.len() as u64)
        .map_err(message)?;
    let files = MemoryFiles::default();
    let compiler = Compiler::alone(&files, model.basic(), None);
    let compiled = compiler.compile(Path::new(LISTING_NAME), listing, &mut Messages::default());
    compiled.map_err(message)
}

/// A file, built if it is a project or a listing.
struct BuiltFile {
    /// Its own, or else the one that was asked for.
    model: Model,
    opened: Opened,
    built: Option<Built>,
}

fn open(model: Model, name: &str, content: &[u8]) -> Result<BuiltFile, String> {
    let files: MemoryFiles = [(name, content)].into_iter().collect();
    let messages = &mut Messages::default();
    let mut opened = project::open(&files, &[PathBuf::from(name)], messages).map_err(message)?;
    let model = launch::own_model(&opened).unwrap_or(model);
    let settings = Settings::new(model.basic(), Purpose::Run);
    let built = opened.build(&files, settings, messages).map_err(message)?;
    Ok(BuiltFile {
        model,
        opened,
        built,
    })
}

fn bundle(model: Model, name: &str, content: &[u8]) -> Result<Bundle, String> {
    let file = open(model, name, content)?;
    let start = file.built.as_ref().and_then(launch::project_start);
    Bundle::of(file.model, file.opened, start)
}

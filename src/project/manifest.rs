//! `gavial.toml`. Every fault in it is told with its place.

use std::ops::Range;
use std::path::Path;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Entry, Error, Messages, Project, Treatment, is_assembly};
use crate::media::screen::Mode;
use crate::source::{self, Files, Finding, Limit, Severity, SourceFile, is_one_slip};

const TOP_KEYS: [&str; 4] = ["name", "model", "strip", "file"];
const FILE_KEYS: [&str; 9] = [
    "source", "as", "load", "exec", "mode", "dither", "text", "strip", "pause",
];
const LONGEST_PAUSE: u16 = 600;

type Read<T> = Result<T, Finding>;

fn fault(span: Range<usize>, message: impl Into<String>) -> Finding {
    Severity::Refusal.of("manifest", span, message)
}

pub(super) fn read(
    files: &dyn Files,
    path: &Path,
    messages: &mut Messages,
) -> Result<Project, Error> {
    let bytes = files.read(path, Limit::MANIFEST);
    let bytes = bytes.map_err(|cause| Error::unreadable(path, cause))?;
    let text = super::host_text(&bytes);
    let file = SourceFile::new(source::shown(path), as_typed(&text));
    parse(&file.text, path).map_err(|finding| messages.refuse(finding.in_file(&file)))
}

/// Without what copying from a web page adds: no-break spaces, and the fences round a block of code.
fn as_typed(text: &str) -> String {
    let lines = text
        .split('\n')
        .map(|line| if line.starts_with("```") { "" } else { line });
    lines.collect::<Vec<_>>().join("\n").replace('\u{A0}', " ")
}

fn parse(text: &str, path: &Path) -> Read<Project> {
    let top = DeTable::parse(text).map_err(|error| syntax_fault(text, &error))?;
    let top = Table::new(top.get_ref(), 0..0, &TOP_KEYS)?;
    let model = top.number("model", "464, 664 or 6128", |it| {
        [464, 664, 6128].contains(&it).then_some(it)
    })?;
    let strip = top.flag("strip")?.unwrap_or(false);
    let no_file = |span| {
        let finding = fault(
            span,
            "a project needs a list of files, each under `[[file]]`",
        );
        finding.help("write `[[file]]`, and on the next line `source = \"game.bas\"`")
    };
    let list = top.get("file").ok_or_else(|| no_file(0..0))?;
    let items = list.get_ref().as_array().filter(|it| !it.is_empty());
    let mut entries = Vec::new();
    for item in items.ok_or_else(|| no_file(list.span()))?.iter() {
        let table = item
            .get_ref()
            .as_table()
            .ok_or_else(|| no_file(item.span()))?;
        entries.push(entry(
            &Table::new(table, item.span(), &FILE_KEYS)?,
            path,
            strip,
        )?);
    }
    let loose = Project::loose(entries);
    Ok(Project {
        name: top.string("name")?.map_or(loose.name.clone(), String::from),
        path: path.into(),
        model,
        has_manifest: true,
        ..loose
    })
}

fn syntax_fault(text: &str, error: &toml::de::Error) -> Finding {
    let span = error.span().unwrap_or(0..0);
    let start = text.floor_char_boundary(span.start);
    let finding = fault(
        start..text.ceil_char_boundary(span.end.max(start)),
        error.message(),
    );
    match text[start..].chars().next() {
        Some('&') => finding.help("in TOML, &9000 is written 0x9000"),
        Some('“' | '”') => finding.help("use straight quotes"),
        _ if text[..start].ends_with('\\') => finding.help("part folders with / and not with \\"),
        _ => finding,
    }
}

fn entry(table: &Table, manifest: &Path, strip: bool) -> Read<Entry> {
    let source = table.string("source")?;
    let source = source.ok_or_else(|| fault(table.span.clone(), "this file has no `source`"))?;
    let path = source::beside(manifest, source);
    let address = |key| table.number(key, "an address from 0 to 0xFFFF", Some);
    let mode = table.number("mode", "0, 1 or 2", |it| Mode::new(it.try_into().ok()?))?;
    let dithers = table.flag("dither")?.unwrap_or(false);
    let (treatment, what, keys): (_, _, &[&str]) = match source::extension(&path).as_str() {
        _ if table.flag("text")? == Some(true) => (Treatment::Text, "text", &[]),
        "bas" => (Treatment::Listing, "a listing", &["strip"]),
        _ if is_assembly(&path) => (Treatment::Assembly, "assembly", &["load", "exec"]),
        "png" => {
            let keys = &["load", "mode", "dither"];
            (Treatment::Picture { mode, dithers }, "a picture", keys)
        }
        _ => (
            Treatment::Plain,
            "a file that is stored as it is",
            &["load", "exec"],
        ),
    };
    for key in ["load", "exec", "mode", "dither", "strip"] {
        if let Some((given, _)) = table
            .keys
            .get_key_value(key)
            .filter(|_| !keys.contains(&key))
        {
            return Err(fault(
                given.span(),
                format!("`{key}` has no meaning for {what}"),
            ));
        }
    }
    let in_range = |seconds| (seconds <= LONGEST_PAUSE).then_some(seconds);
    let pause = table.number(
        "pause",
        &format!("whole seconds, up to {LONGEST_PAUSE}"),
        in_range,
    )?;
    Ok(Entry {
        path,
        name: table.string("as")?.map(String::from),
        treatment,
        load: address("load")?,
        exec: address("exec")?,
        strip: table.flag("strip")?.unwrap_or(strip),
        pause: pause.unwrap_or(0),
        content: None,
    })
}

/// A table whose keys are all known.
struct Table<'a> {
    keys: &'a DeTable<'a>,
    span: Range<usize>,
}

impl<'a> Table<'a> {
    fn new(keys: &'a DeTable<'a>, span: Range<usize>, known: &[&str]) -> Read<Self> {
        let unknown = keys
            .keys()
            .filter(|key| !known.contains(&key.get_ref().as_ref()));
        let Some(key) = unknown.min_by_key(|key| key.span().start) else {
            return Ok(Self { keys, span });
        };
        let name: &str = key.get_ref();
        let is_meant = |it: &&&str| is_one_slip(it, name) || it.eq_ignore_ascii_case(name);
        let help = match known.iter().find(is_meant) {
            Some(meant) => format!("is `{meant}` meant?"),
            None if TOP_KEYS.contains(&name) => "it goes above the first `[[file]]`".into(),
            None => format!("the keys here are {}", known.join(", ")),
        };
        Err(fault(key.span(), format!("unknown key `{name}`")).help(help))
    }

    fn get(&self, key: &str) -> Option<&'a Spanned<DeValue<'a>>> {
        self.keys.get(key)
    }

    /// `wanted` says what `convert` takes.
    fn value<T>(
        &self,
        key: &str,
        wanted: &str,
        convert: impl FnOnce(&'a DeValue<'a>) -> Option<T>,
    ) -> Read<Option<T>> {
        let read = |value: &'a Spanned<DeValue>| {
            convert(value.get_ref())
                .ok_or_else(|| fault(value.span(), format!("`{key}` takes {wanted}")))
        };
        self.get(key).map(read).transpose()
    }

    fn string(&self, key: &str) -> Read<Option<&'a str>> {
        let name = |value: &'a DeValue| value.as_str().filter(|it| !it.is_empty());
        self.value(key, "a name between quotes", name)
    }

    fn flag(&self, key: &str) -> Read<Option<bool>> {
        self.value(key, "true or false", DeValue::as_bool)
    }

    /// It may be between quotes, and is then written as in BASIC.
    fn number<T>(
        &self,
        key: &str,
        wanted: &str,
        convert: impl FnOnce(u16) -> Option<T>,
    ) -> Read<Option<T>> {
        self.value(key, wanted, |value| {
            convert(match value {
                DeValue::Integer(number) => {
                    u16::from_str_radix(number.as_str(), number.radix()).ok()?
                }
                _ => source::parse_address(value.as_str()?)?,
            })
        })
    }
}

//! Which model to use for what has been opened, and what to start on it. A window, a page, a test
//! and an editor all ask here, so that they agree.

use crate::drive::Model;
use crate::drive::autostart::{self, Start};
use crate::project::{Built, Opened, Project};

/// The model that a project's manifest names.
pub(crate) fn project_model(project: &Project) -> Option<Model> {
    Model::numbered(&project.model?.to_string())
}

/// The model that a snapshot was made on, or that a project names.
pub(crate) fn own_model(opened: &Opened) -> Option<Model> {
    match &opened.snapshot {
        Some((_, snapshot)) => Some(Model::of(snapshot)),
        None => opened.project.as_ref().and_then(project_model),
    }
}

/// A project starts with its first program, which may be machine code.
pub(crate) fn project_start(built: &Built) -> Option<Start> {
    let item = built.first_program()?;
    let name = item.name.to_ascii_uppercase();
    Some(if item.is_basic() {
        Start::Basic(name)
    } else {
        Start::Command(format!("run\"{name}"))
    })
}

/// What to do when nothing was asked for. None for a disc that has no obvious file, which gets its
/// [`catalogue`] shown.
pub(crate) fn obvious_start(opened: &Opened) -> Option<Start> {
    match (opened.discs.first(), &opened.tape) {
        _ if opened.snapshot.is_some() => Some(Start::Nothing),
        (Some(first), _) => {
            let title = first.name.file_stem().unwrap_or_default();
            autostart::obvious_file(&first.disc, &title.to_string_lossy())
        }
        (None, Some(_)) => Some(Start::Tape(String::new())),
        (None, None) => Some(Start::Nothing),
    }
}

pub(crate) fn catalogue() -> Start {
    Start::Command("cat".into())
}

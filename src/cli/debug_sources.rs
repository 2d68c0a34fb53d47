//! What the debugger and coverage are told of a project that has been built.

use std::sync::Arc;

use crate::debug::{Assemblies, Assembly, Source, Sources};
use crate::project::Built;

pub(super) fn of(built: &Built) -> Sources {
    let assemblies = built.assemblies.iter().filter_map(|source| {
        let (stem, program) = (source.stem.clone(), source.program.clone()?);
        Some(Assembly { stem, program })
    });
    Sources {
        listings: listings(built),
        assemblies: Assemblies(assemblies.collect()),
    }
}

/// A tokenized file is left out, as it has no lines that an editor could show.
pub(super) fn listings(built: &Built) -> Vec<Arc<Source>> {
    built
        .programs
        .iter()
        .filter(|it| it.is_text())
        .map(|it| Source::mapped(it.name.clone(), &it.listing, Some(&it.map)))
        .collect()
}

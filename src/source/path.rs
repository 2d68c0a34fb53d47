//! Working on files' names, with no look at the files.

use std::path::{Component, Path, PathBuf};

/// Without `.` and `folder/..`. The latter stays after a folder that `is_link`, as it then leads
/// somewhere else.
pub(crate) fn normalized(path: &Path, is_link: fn(&Path) -> bool) -> PathBuf {
    let mut direct = PathBuf::new();
    for part in path.components() {
        match (part, direct.components().next_back()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) if !is_link(&direct) => {
                direct.pop();
            }
            _ => direct.push(part),
        }
    }
    direct
}

/// The file that one file names. A `\` parts folders on every system.
pub(crate) fn beside(file: &Path, name: &str) -> PathBuf {
    let path = file.with_file_name("").join(name.replace('\\', "/"));
    path.components()
        .filter(|part| *part != Component::CurDir)
        .collect()
}

/// As messages call a file: with `/` on every system.
pub(crate) fn shown(path: &Path) -> String {
    let text = path.display().to_string();
    text.replace(std::path::MAIN_SEPARATOR, "/")
}

/// In lower case.
pub(crate) fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_ascii_lowercase()
}

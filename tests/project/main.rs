//! Programs of several files: the manifest, labels, includes, assembly and pictures.

mod assembly;
#[path = "../common/mod.rs"]
mod common;
mod labels;
mod loose;
mod manifest;
mod pictures;
mod testing;

use common::Folder;

/// A folder with these files, and a manifest that names the `listed` ones.
fn project(listed: &[(&str, &str)], others: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    let mut manifest = String::from("name = \"game\"\n");
    for (name, _) in listed {
        manifest += &format!("[[file]]\nsource = \"{name}\"\n");
    }
    for (name, content) in listed.iter().chain(others) {
        folder.write(name, content);
    }
    folder.write("gavial.toml", manifest);
    folder
}

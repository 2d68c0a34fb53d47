//! Starting discs, and saving what is written to them.

use crate::build;
use crate::common::{Folder, zipped};

const SAVE: &str = "until \"Ready\"\ntype \"save\\\"new\\n\"\nwait 4\nscreen\n";

#[test]
fn the_obvious_file_starts_and_otherwise_the_catalogue_shows() {
    let folder = Folder::new();
    build(&folder, "two.dsk", &["one", "two"]);
    folder.run("two.dsk").prints("this is two");
    build(&folder, "other.dsk", &["one", "two"]);
    assert!(
        folder
            .run("other.dsk")
            .prints("ONE     .BAS")
            .err
            .contains("--start")
    );
    folder.run("other.dsk --start one").prints("this is one");
    folder
        .run("other.dsk --start three")
        .fails("has no three. It holds ONE.BAS TWO.BAS");
}

#[test]
fn a_zip_opens_like_the_image_in_it() {
    let folder = Folder::new();
    build(&folder, "a.dsk", &["one"]);
    let image = folder.read("a.dsk");
    let members = [
        ("read.me", &b"hello"[..]),
        ("__MACOSX/._A.DSK", b"junk"),
        ("in/A.DSK", &image),
    ];
    folder
        .write("a.zip", zipped(&members))
        .run("a.zip")
        .prints("this is one");
    folder
        .write("b.zip", zipped(&members[..2]))
        .run("b.zip")
        .fails("b.zip holds no disc");

    let saved = folder.script("a.zip --write", SAVE).succeeds();
    assert!(saved.err.contains("saved as A-1.dsk"), "{saved:?}");
    assert_eq!(folder.read("a.zip"), zipped(&members));
    folder.gavial("disc ls A-1.dsk", "").prints("NEW.BAS");
}

#[test]
fn a_headless_run_changes_the_image_only_when_asked() {
    let folder = Folder::new();
    build(&folder, "a.dsk", &["one"]);
    let image = folder.read("a.dsk");
    folder.script("a.dsk", SAVE).succeeds();
    folder
        .script("a.dsk --write --write-protect", SAVE)
        .prints("write protected");
    assert!(folder.read("a.dsk") == image);
    folder
        .script("a.dsk --write", &format!("{SAVE}expect \"never\"\n"))
        .fails("never");
    folder.gavial("disc ls a.dsk", "").prints("NEW.BAS");
}

#[test]
fn a_listing_in_the_second_drive_is_tokenized_for_the_model() {
    let folder = Folder::new();
    folder.write("p.bas", "10 RUN\"b:q\"");
    folder.write("q.bas", "10 frame=42:PRINT frame");
    folder
        .run("p.bas --drive-b q.bas --model 464")
        .prints(" 42");
}

#[test]
fn the_second_drive_has_its_own_disc() {
    let folder = Folder::new();
    build(&folder, "b.dsk", &["one"]);
    folder.write("p.bas", "10 SAVE\"b:copy\":|B:RUN\"one\"");
    folder
        .run("p.bas --drive-b b.dsk --write")
        .prints("this is one");
    folder.gavial("disc ls b.dsk", "").prints("COPY.BAS");
}

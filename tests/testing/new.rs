//! The projects that `gavial new` makes.

use crate::common::{Folder, assert_contains};

#[test]
fn a_new_project_passes_every_step_of_its_workflow() {
    let folder = Folder::new();
    folder.write(".gitignore", "mine");
    let made = folder.succeeds("new .");
    let workflow = folder.text(".github/workflows/test.yml");
    let steps = workflow
        .lines()
        .filter_map(|it| it.split_once("run: gavial "));
    let told: Vec<_> = steps.map(|(_, step)| folder.succeeds(step)).collect();
    assert_eq!(told[0], "", "lint finds nothing");
    assert_contains(&told[1], &["4 passed, 0 failed", "100%"]);
    assert!(!told[1].contains(": line "));
    assert_eq!(folder.text(".gitignore"), "mine");

    let listing = made.lines().next().unwrap();
    folder.write(listing, "10 REM mine");
    folder.fails("new .", "exists already");
    assert_eq!(folder.text(listing), "10 REM mine");
}

#[test]
fn a_new_projects_listing_has_a_name_that_fits_a_disc() {
    let folder = Folder::new();
    folder.succeeds("new games/-Très_long{name}");
    assert!(folder.has("games/-Très_long{name}/trslong.bas"));
    assert_contains(&folder.succeeds("test games"), &["4 passed"]);
}

#[test]
fn a_new_game_has_no_findings_and_passes_its_tests() {
    let folder = Folder::new();
    folder.succeeds("new meteor --game");
    assert_eq!(folder.succeeds("lint meteor"), "");
    assert_eq!(folder.succeeds("build meteor -o meteor.cdt"), "");
    folder.succeeds_with("test", "6 passed");
}

//! `gavial build -o X.html`. What a page then does is tested in `src/host/web` and in a browser.

#[path = "../common/mod.rs"]
mod common;

use common::{Folder, Outcome, Roms};

const LISTING: &str = "10 PRINT\"</script><b>\";6*7\n";

fn page(folder: &Folder, sources: &str) -> String {
    folder.succeeds(&format!("build -o page.html {sources}"));
    folder.text("page.html")
}

#[test]
fn the_games_are_one_small_file_that_names_no_other() {
    let folder = Folder::new();
    let games = page(&folder, "");
    assert!(games.len() < 1_000_000, "{}", games.len());
    assert!(games.contains("default-src 'none'"));
    assert!(!games.contains("src=") && !games.contains("\nimport "));
    assert_eq!(
        games.matches("href=\"").count(),
        games.matches("href=\"data:").count()
    );
    assert!(page(&folder, "") == games);
}

#[test]
fn names_and_listings_stay_text() {
    let folder = Folder::new();
    let manifest = "name = \"</title><script>a&b\"\n[[file]]\nsource = \"a.bas\"\n";
    folder
        .write("gavial.toml", manifest)
        .write("a.bas", LISTING);
    let page = page(&folder, "");
    assert!(page.contains("<title>&lt;/title&gt;&lt;script&gt;a&amp;b</title>"));
    assert_eq!(page.matches("</script").count(), 3);
    assert!(!page.contains("<b>"));
}

#[test]
fn a_disc_a_tape_and_the_flags_each_give_their_own_page() {
    let folder = Folder::new();
    folder.write("a.bas", "10 CLS:REM a remark\n");
    folder.succeeds("build a.bas -o a.cdt");
    folder.succeeds("build a.bas -o a.dsk --format system");
    let sources = [
        "a.bas",
        "a.bas --model 464",
        "a.bas --strip",
        "a.dsk",
        "a.cdt",
    ];
    let pages: std::collections::BTreeSet<_> = sources.iter().map(|it| page(&folder, it)).collect();
    assert_eq!(pages.len(), sources.len());
}

#[test]
fn what_cannot_start_or_be_stored_is_refused_and_the_old_page_stays() {
    let folder = Folder::new();
    folder
        .write("page.html", "old")
        .write("data.bin", [1, 2, 3]);
    folder.write("wrong.bas", "10 GOTO 20\n");
    folder.fails("build data.bin -o page.html", "has nothing to start");
    folder.fails(
        "build wrong.bas --strict -o page.html",
        "there is no line 20",
    );
    folder.fails(
        "build page.html -o page.html",
        "both an input and the output",
    );
    folder.fails("build wrong.bas -o page.exe", "or in .html");
    assert_eq!(folder.read("page.html"), b"old");
}

#[test]
fn no_other_roms_get_into_a_page() {
    let folder = Folder::new();
    folder.write("a.bas", LISTING);
    folder.succeeds("roms export roms");
    folder.write("roms/cpc6128.rom", [0x55; 0x8000]);
    let mut with_roms = folder.command("build a.bas -o other.html");
    Outcome::of(with_roms.env("GAVIAL_ROMS", "roms")).succeeds();
    assert!(folder.read("other.html") == page(&folder, "a.bas").as_bytes());

    folder.fails(
        "build a.bas roms/amsdos.rom -o b.html",
        "amsdos.rom is a ROM",
    );
    folder.succeeds("run --headless a.bas --save-state a.sna");
    folder.fails("build a.sna -o b.html", "a snapshot cannot go in a page");
    assert!(!folder.has("b.html"));
}

#[test]
#[ignore = "needs GAVIAL_GENUINE_ROMS"]
fn amstrads_roms_are_refused_under_any_name() {
    for name in ["cpc464.rom", "cpc664.rom", "cpc6128.rom", "amsdos.rom"] {
        let folder = Folder::new();
        let rom = Roms::genuine_image(name);
        folder.write("a.bas", LISTING).write("data.bin", rom);
        folder.succeeds("build a.bas data.bin -o a.dsk");
        for sources in ["a.bas data.bin", "a.dsk"] {
            let build = format!("build {sources} -o a.html");
            folder.fails(&build, "DATA.BIN holds a ROM of Amstrad's");
        }
    }
}

//! `gavial build -o X.html`. What a page then does is tested in `src/host/web` and in a browser.

#[path = "../common/desk.rs"]
mod desk;

use desk::Desk;

const LISTING: &str = "10 PRINT\"</script><b>\";6*7\n";

fn page(desk: &Desk, sources: &str) -> String {
    desk.succeeds(format!("build -o page.html {sources}").trim_end());
    String::from_utf8(desk.read("page.html")).unwrap()
}

#[test]
fn the_games_are_one_small_file_that_names_no_other() {
    let desk = Desk::new();
    let games = page(&desk, "");
    assert!(games.len() < 1_000_000, "{}", games.len());
    assert!(games.contains("default-src 'none'"));
    assert!(!games.contains("src=") && !games.contains("\nimport "));
    assert_eq!(
        games.matches("href=\"").count(),
        games.matches("href=\"data:").count()
    );
    assert!(page(&desk, "") == games);
}

#[test]
fn names_and_listings_stay_text() {
    let desk = Desk::new();
    let manifest = "name = \"</title><script>a&b\"\n[[file]]\nsource = \"a.bas\"\n";
    desk.write("gavial.toml", manifest).write("a.bas", LISTING);
    let page = page(&desk, "");
    assert!(page.contains("<title>&lt;/title&gt;&lt;script&gt;a&amp;b</title>"));
    assert_eq!(page.matches("</script").count(), 3);
    assert!(!page.contains("<b>"));
}

#[test]
fn a_disc_a_tape_and_the_flags_each_give_their_own_page() {
    let desk = Desk::new();
    desk.write("a.bas", "10 CLS:REM a remark\n");
    desk.succeeds("build a.bas -o a.cdt");
    desk.succeeds("build a.bas -o a.dsk --format system");
    let sources = [
        "a.bas",
        "a.bas --model 464",
        "a.bas --strip",
        "a.dsk",
        "a.cdt",
    ];
    let pages: std::collections::BTreeSet<_> = sources.iter().map(|it| page(&desk, it)).collect();
    assert_eq!(pages.len(), sources.len());
}

#[test]
fn what_cannot_start_or_be_stored_is_refused_and_the_old_page_stays() {
    let desk = Desk::new();
    desk.write("page.html", "old").write("data.bin", [1, 2, 3]);
    desk.write("wrong.bas", "10 GOTO 20\n");
    desk.fails("build data.bin -o page.html", "has nothing to start");
    desk.fails(
        "build wrong.bas --strict -o page.html",
        "there is no line 20",
    );
    desk.fails(
        "build page.html -o page.html",
        "both an input and the output",
    );
    desk.fails("build wrong.bas -o page.exe", "or in .html");
    assert_eq!(desk.read("page.html"), b"old");
}

#[test]
fn no_other_roms_get_into_a_page() {
    let desk = Desk::new();
    desk.write("a.bas", LISTING);
    desk.succeeds("roms export roms");
    desk.write("roms/cpc6128.rom", [0x55; 0x8000]);
    let mut with_roms = desk.command("build a.bas -o other.html");
    assert!(
        with_roms
            .env("GAVIAL_ROMS", "roms")
            .status()
            .unwrap()
            .success()
    );
    assert!(desk.read("other.html") == page(&desk, "a.bas").as_bytes());

    desk.fails(
        "build a.bas roms/amsdos.rom -o b.html",
        "amsdos.rom is a ROM",
    );
    desk.succeeds("run --headless a.bas --save-state a.sna");
    desk.fails("build a.sna -o b.html", "a snapshot cannot go in a page");
    assert!(!desk.has("b.html"));
}

#[test]
#[ignore = "needs GAVIAL_GENUINE_ROMS"]
fn amstrads_roms_are_refused_under_any_name() {
    let folder = std::path::PathBuf::from(std::env::var_os("GAVIAL_GENUINE_ROMS").unwrap());
    for name in ["cpc464.rom", "cpc664.rom", "cpc6128.rom", "amsdos.rom"] {
        let desk = Desk::new();
        let rom = std::fs::read(folder.join(name)).unwrap();
        desk.write("a.bas", LISTING).write("data.bin", rom);
        desk.succeeds("build a.bas data.bin -o a.dsk");
        for sources in ["a.bas data.bin", "a.dsk"] {
            let build = format!("build {sources} -o a.html");
            desk.fails(&build, "DATA.BIN holds a ROM of Amstrad's");
        }
    }
}

//! `gavial test`, `gavial new`, and `run`'s flags for studying a program.

mod assertions;
mod failures;
mod studying;
mod suites;
#[path = "../language/workshop.rs"]
mod workshop;

use workshop::Workshop;

/// A folder with `a.bas`, and `a.test`, which loads it and then has these commands.
fn project(listing: &str, commands: &str) -> Workshop {
    let shop = Workshop::new();
    shop.write("a.bas", listing);
    shop.write("a.test", format!("load \"a.bas\"\n{commands}"));
    shop
}

fn text(shop: &Workshop, name: &str) -> String {
    String::from_utf8(shop.read(name)).unwrap()
}

#[track_caller]
fn assert_holds(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

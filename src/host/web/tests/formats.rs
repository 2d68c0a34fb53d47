//! Links and kept saves, which every later release must read.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::host::web::packing::{self, PackingError, Sections};
use crate::host::web::{kept, link};

fn stored(name: &str) -> String {
    let text = std::fs::read_to_string(format!("tests/stored/0.2.0/{name}"));
    text.unwrap().trim_end().into()
}

#[test]
fn a_stored_link_gives_its_listing_and_its_model() {
    let (model, listing) = link::read(&stored("visits.link")).unwrap();
    assert_eq!(model, Model::Cpc664);
    assert_eq!(listing.trim_end(), stored("visits.bas"));
}

/// The sample is the name and the text that a browser had stored after two visits to that link.
#[test]
fn stored_saves_are_found_under_their_name_and_read() {
    let sample = stored("visits.kept");
    let (name, text) = sample.split_once('\n').unwrap();
    let bundle = toolkit_text("bundle 664", stored("visits.bas"));
    assert_eq!(bundle.split('.').next(), Some(name));
    Page::native(&bundle, text).until("Visit 3");
}

#[test]
fn a_link_that_is_cut_anywhere_is_damaged() {
    let fragment = link::write(Model::Cpc6128, "10 PRINT\"é\":GOTO 10").unwrap();
    for end in 0..fragment.len() {
        assert_eq!(link::read(&fragment[..end]), Err(PackingError::Damaged));
        let with_a_hole = format!("{}&model=464", &fragment[..end.min(fragment.len() - 12)]);
        assert_eq!(
            link::read(&with_a_hole),
            Err(PackingError::Damaged),
            "{end}"
        );
    }
    let escaped = fragment.replace('=', "%3D") + "&from=mail";
    assert_eq!(link::read(&escaped), link::read(&fragment));
}

#[test]
fn links_past_a_limit_or_of_a_later_version_are_refused() {
    let long = "?".repeat(link::LONGEST_LISTING + 1);
    assert_eq!(
        link::write(Model::Cpc464, &long),
        Err(PackingError::TooLarge)
    );
    assert!(link::write(Model::Cpc464, &long[1..]).is_ok());
    let swollen = format!("v=1&listing={}&model=464", packing::pack(long.as_bytes()));
    for (fragment, word) in [
        (swollen, "too-large"),
        ("x".repeat(link::LONGEST_FRAGMENT + 1), "too-large"),
        ("v=2&other".into(), "newer"),
    ] {
        assert_eq!(ask_toolkit("follow", fragment), Err(word.into()));
    }
    assert_eq!(kept::read("2.AAAA"), Err(PackingError::Newer));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(1984),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_listing_comes_back_from_its_link(listing in "(?s).{0,200}") {
        let fragment = link::write(Model::Cpc464, &listing).unwrap();
        prop_assert_eq!(link::read(&fragment), Ok((Model::Cpc464, listing)));
    }

    #[test]
    fn a_changed_character_never_gives_another_listing(at in 0..200usize, new in "[ -~]") {
        let listing = "10 FOR i=1 TO 9:PRINT i;:NEXT";
        let mut fragment = link::write(Model::Cpc6128, listing).unwrap();
        let at = at % fragment.len();
        fragment.replace_range(at..=at, &new);
        prop_assert!(link::read(&fragment).map_or(true, |(_, read)| read == listing));
    }

    #[test]
    fn no_sections_cause_a_panic(
        parts in prop::collection::vec(("DISC|TAPE|MODL|SROM|SNAP", any::<Vec<u8>>()), 0..4),
        cut in 0..3usize,
    ) {
        let mut sections = Sections::default();
        for (name, content) in parts {
            sections.add(name.as_bytes().try_into().unwrap(), content);
        }
        let bytes = sections.to_bytes();
        let text = format!("1.{}", packing::pack(&bytes[..bytes.len().saturating_sub(cut)]));
        let _ = kept::read(&text);
        prop_assert!(Bundle::read(&text).is_err());
    }

    #[test]
    fn any_text_is_marked_within_itself(
        listing in "([0-9]{1,3} |top:|GOTO top|PRINT|REM|DATA|\"|'|:| |\n|\r|é|e\u{301}|😀|“|\\(|&F|@accents){0,20}",
    ) {
        for mark in toolkit_text("check 6128", &listing).lines() {
            let places: Vec<usize> = mark.split('\t').skip(1).take(3).map(|it| it.parse().unwrap()).collect();
            prop_assert!(places[0] >= 1 && places[1] <= places[2], "{mark}");
        }
    }
}

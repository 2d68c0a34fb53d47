//! Each game is played with the mouse alone.

use super::*;
use crate::debug::Profile;
use crate::games::Games;
use crate::games::reference::eleusis::Number;
use crate::{Model, Setup};

fn click(machine: &mut Machine, x: usize, y: usize) {
    let (left, top) = Picture::DISPLAY_ORIGIN;
    for keys in keys_for_click(machine, left + x, top + y) {
        machine.stroke(keys).unwrap();
    }
}

/// Clicks on the middle of a text, once it shows.
fn click_on(machine: &mut Machine, text: &str) {
    machine.wait(4.0);
    machine.wait_for(text, 60.0).unwrap();
    let screen = machine.screen();
    let place = screen.rows().iter().enumerate().find_map(|(y, row)| {
        Some((
            row[..row.find(text)?].chars().count() + text.chars().count() / 2,
            y,
        ))
    });
    let (column, row) = place.unwrap();
    click(machine, column * screen.cell_width() + 4, row * 8 + 4);
}

fn click_button(machine: &mut Machine, button: i32) {
    let [column, tier] =
        ["column", "tier"].map(|it| RunningGame(machine).element(it, button).unwrap());
    click(machine, 32 * column as usize, 8 * tier as usize - 4);
}

fn menu() -> Machine {
    let mut machine = Setup::new(Model::Cpc6128).boot().unwrap();
    let disc = Games::BUILT_IN.disc().unwrap();
    machine.insert_disc(disc).unwrap();
    machine.run("DISC").unwrap();
    machine
}

#[test]
fn working_out_a_click_leaves_no_mark_in_a_profile() {
    let (mut machine, profile) = (menu(), Profile::new(None));
    machine.follow(profile.clone());
    let (left, top) = Picture::DISPLAY_ORIGIN;
    keys_for_click(&machine, left, top);
    assert!(profile.lines().is_empty());
}

#[test]
fn casse_code_can_be_won_with_the_mouse_alone() {
    let mut machine = menu();
    for text in ["Casse-code", "Moyen", "Je devine"] {
        click_on(&mut machine, text);
    }
    for (button, label) in [(14, "retour"), (15, "non")] {
        machine.wait(4.0);
        click_button(&mut machine, button);
        click_on(&mut machine, label);
    }
    machine.wait(2.0);
    let secret = machine.variable("SECRET$").unwrap().to_string();
    assert_eq!(secret.len(), 5);
    // From right to left, so that each hole has to be chosen. No click waits for the game.
    for (hole, colour) in secret.bytes().enumerate().rev() {
        let game = RunningGame(&machine);
        let [x, y] =
            [("across", hole as i32 + 1), ("top", 1)].map(|(it, n)| game.element(it, n).unwrap());
        click(&mut machine, x as usize + 12, (410 - y as usize) / 2);
        click_button(&mut machine, (colour - b'0').into());
    }
    click_on(&mut machine, "rifier");
    machine.wait_for("Rejouer", 10.0).unwrap();
    // However late the second click of a double click comes, the victory stays.
    click_button(&mut machine, 9);
    machine.wait(3.0);
    machine.wait_for("en 1 essai", 0.0).unwrap();
}

#[test]
fn eleusis_can_be_won_with_double_clicks_alone() {
    let mut machine = menu();
    let double_click = |machine: &mut Machine, x, y| {
        click(machine, x, y);
        machine.wait(0.1);
        click(machine, x, y);
    };
    click_on(&mut machine, "Eleusis");
    machine.wait_for("une touche", 30.0).unwrap();
    double_click(&mut machine, 320, 100);
    machine.wait_for("Nombre de", 5.0).unwrap();
    // Level 2, at a place where the deck is about to be.
    double_click(&mut machine, 500, 36);
    machine.wait_for("Hauteur", 30.0).unwrap();
    let serial = RunningGame(&machine).number("serial").unwrap();
    let mut game = Number::new(2, serial as usize).unwrap().deal();

    // The help's button, with a card half typed.
    machine.type_text("7\n").unwrap();
    click(&mut machine, 550, 168);
    click_on(&mut machine, "retour");
    machine.wait_for("Hauteur", 5.0).unwrap();
    while game.outcome().is_none() {
        let card = *game.left.iter().find(|&&it| game.is_true(it)).unwrap();
        game.play(card);
        let (x, y) = (
            440 + 56 * card.suit as usize,
            2 + 12 * usize::from(card.rank),
        );
        double_click(&mut machine, x, y);
    }
    machine.wait_for("Cartes : 6", 10.0).unwrap();
    for text in [
        "P Proph", "Oui", "Non", "Oui", "Non", "Oui", "Non", "Oui", "Non",
    ] {
        click_on(&mut machine, text);
    }
    machine.wait_for("autre partie", 10.0).unwrap();
    let top = RunningGame(&machine).number("toprow").unwrap();
    click_on(&mut machine, "▲");
    machine.wait(1.0);
    assert_eq!(RunningGame(&machine).number("toprow"), Some(top - 1));
    click_on(&mut machine, "Non");
    machine.wait_for("Casse-code", 20.0).unwrap();
}

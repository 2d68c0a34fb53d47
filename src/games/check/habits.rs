//! How a player of either game behaves: when and which keys are pressed.

use crate::testing::model::{Difference, Player};

/// What presses the button that the cursor is on.
pub(super) const FIRE_KEYS: [&str; 4] = ["SPACE", "COPY", "FIRE1", "FIRE2"];

/// One game of chance in four goes on to a second.
pub(super) fn has_second_game(seed: u64) -> bool {
    seed.is_multiple_of(4)
}

/// People do not press keys at fixed times, and the games' chance depends on that.
pub(super) fn wait_at_random(player: &mut Player) -> Result<(), Difference> {
    const FRAMES_A_SECOND: usize = 50;
    let frames = 1 + player.choose(FRAMES_A_SECOND);
    player.wait(frames as f64 / FRAMES_A_SECOND as f64)
}

/// In either letter case.
pub(super) fn any_case(player: &mut Player, text: &str) -> String {
    player.pick(&[text.to_lowercase(), text.to_uppercase()])
}

/// With each digit as its key gives it unshifted: on a French CPC, as the British ROM names those
/// codes, or on a French PC, whose 6 and 8 differ.
pub(super) fn on_french_row(player: &mut Player, text: &str) -> String {
    let row = player.pick(&[br#"@&{"'(]}!\"#, br#"@&{"'(-}_\"#]);
    let key = |it: char| {
        it.to_digit(10)
            .map_or(it, |digit| row[digit as usize].into())
    };
    text.chars().map(key).collect()
}

/// Reads some of the help's pages or all, and leaves it. `label` is what shows on a page, from 1.
pub(super) fn page_through_help(
    player: &mut Player,
    pages: usize,
    label: &dyn Fn(usize) -> String,
    timeout: f64,
) -> Result<(), Difference> {
    let last = 1 + player.choose(pages);
    for page in 1..=last {
        player.wait_for(&label(page), timeout)?;
        let closes = page == last && page < pages;
        player.type_text(if closes { "h" } else { " " })?;
    }
    Ok(())
}

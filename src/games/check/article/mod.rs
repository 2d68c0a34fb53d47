//! Checking any listing of Eleusis against what the magazine's article fixes, and nothing else.
//!
//! It knows no word and no place on the screen: only the two steps of an entry, the suits' signs,
//! and the variables `CP$`, `CJ$`, `CF$` and `R()`.

mod effects;
mod game;
mod signs;
#[cfg(test)]
mod tests;
mod turn;

use std::fmt;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use super::{Check, Fault, Tally};
use crate::basic::program::Program;
use crate::basic::token::Token;
use crate::drive::script::quoted;
use crate::drive::{Machine, Screen};
use crate::testing::model::{Difference, write_report};
use game::Session;

/// Games are played side by side in batches, so that a failure ends a long check soon.
const BATCH: u64 = 16;

/// A game in which a listing departs from the article.
#[derive(Debug)]
pub(crate) struct Departure {
    /// None before the program has started.
    seed: Option<u64>,
    difference: Difference,
    keys: String,
    screen: Screen,
}

impl fmt::Display for Departure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.seed {
            Some(seed) => write!(f, "seed {seed}: ")?,
            None => write!(f, "before the first card, ")?,
        }
        let heading = format!("a difference in {}", self.difference);
        write_report(f, &heading, &quoted(&self.keys), &self.screen.to_string())
    }
}

/// The article's variables that a program never names.
pub(crate) fn missing_variables(program: &Program) -> Vec<&'static str> {
    let mut missing = vec!["CP$", "CJ$", "CF$", "R()"];
    for line in &program.lines {
        let tokens = line.tokens().map(|(_, token)| token);
        let mut tokens = tokens.filter(|token| *token != Token::Blank).peekable();
        while let Some(token) = tokens.next() {
            let Token::Name(name) = token else { continue };
            let is_array = matches!(tokens.peek(), Some(Token::Char(b'(' | b'[')));
            let letters = name.to_string().to_uppercase().replace(['$', '%', '!'], "");
            // After `DEFSTR`, a string needs no `$`.
            let written = match (is_array, name.suffix) {
                (true, Some(b'$')) | (false, Some(b'%' | b'!')) => continue,
                (true, _) => letters + "()",
                (false, _) => letters + "$",
            };
            missing.retain(|&variable| variable != written);
        }
    }
    missing
}

/// `opening` is typed once the program first waits.
pub(super) fn check(check: &Check, program: &str, opening: &str) -> Result<Tally, Fault> {
    check.progress.expect(check.games);
    let started = start(check, program)?;
    let (mut tally, mut seen) = (Tally::default(), Vec::new());
    for first in (0..check.games).step_by(BATCH as usize) {
        let play = |index| {
            let played = Session::play(started.clone(), check.nth_seed(index), opening);
            check.progress.advance(1);
            played
        };
        let batch = (first..check.games.min(first + BATCH)).into_par_iter();
        for played in batch.map(play).collect::<Vec<_>>() {
            let (its_tally, its_patterns) = played.map_err(Fault::Departs)?;
            tally.extend([its_tally]);
            seen.extend(its_patterns);
        }
        if check.is_abandoned.load(Relaxed) {
            break;
        }
    }
    // A few games may all have rules that leave too few cards; so many may not.
    if tally.won == 0 && check.games >= BATCH {
        let found = format!("none in {} games", check.games);
        return Err(Difference::new("the wins", "six true cards in a row", found).into());
    }
    tally.notes = effects::describe(&seen);
    Ok(tally)
}

/// A machine on which the program is about to run its first line.
fn start(check: &Check, program: &str) -> Result<Machine, Fault> {
    let mut machine = check.setup.boot().map_err(Difference::from)?;
    if !check.coverage.is_empty() {
        machine.cover(check.coverage);
    }
    let inserted = machine.insert_disc(check.disc.clone());
    match inserted.and_then(|()| machine.run(program)) {
        Ok(()) => Ok(machine),
        Err(error) => Err(Fault::Departs(Box::new(Departure {
            seed: None,
            difference: error.into(),
            keys: String::new(),
            screen: machine.screen(),
        }))),
    }
}

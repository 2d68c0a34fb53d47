//! What a check has compared, and how long the games kept it waiting.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::drive::script::counted;
use crate::games::reference::casse_code::Level;
use crate::games::reference::eleusis::Secret;
use crate::testing::model::Difference;

/// Something that a player waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Wait {
    Verdict,
    /// The question after a verdict, once Eleusis has made sure that the game can still be won.
    Question,
    Peg,
    Score,
    Board,
    Hint(Level),
    /// From one row to the next, less the second for which a row is on show.
    Move(Level),
}

impl Wait {
    /// The longest that the games promise, in seconds at 4 MHz.
    fn limit(self) -> f64 {
        match self {
            Self::Verdict => 1.0,
            Self::Question => 10.0,
            Self::Peg => 0.15,
            Self::Score => 0.5,
            Self::Board => 1.5,
            Self::Hint(level) | Self::Move(level) => [3.0, 5.0, 10.0][level as usize],
        }
    }

    fn median_limit(self) -> Option<f64> {
        match self {
            Self::Hint(level) | Self::Move(level) => Some([1.0, 2.0, 3.0][level as usize]),
            Self::Question => Some(1.0),
            _ => None,
        }
    }
}

impl fmt::Display for Wait {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&match self {
            Self::Verdict => "a verdict".into(),
            Self::Question => "the next question".into(),
            Self::Peg => "a peg".into(),
            Self::Score => "a score".into(),
            Self::Board => "a new board".into(),
            Self::Hint(level) => format!("Indice, {level:?}"),
            Self::Move(level) => format!("a move, {level:?}"),
        })
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    /// Runs from the loaded program, each of one game or two.
    pub(super) sessions: u64,
    pub(super) won: u64,
    pub(super) lost: u64,
    pub(super) left: u64,
    /// Times that the whole screen was compared with the reference.
    pub(super) steps: u64,
    pub(super) secrets: BTreeSet<Secret>,
    /// Lines for the end of the report.
    pub(super) notes: Vec<String>,
    /// How many secrets the computer broke at each level in each number of guesses.
    pub(super) guesses: BTreeMap<(Level, usize), u64>,
    waits: BTreeMap<Wait, Vec<f64>>,
}

impl Tally {
    pub(super) fn of_a_session() -> Self {
        Self {
            sessions: 1,
            ..Self::default()
        }
    }

    fn add(&mut self, other: Self) {
        self.sessions += other.sessions;
        self.won += other.won;
        self.lost += other.lost;
        self.left += other.left;
        self.steps += other.steps;
        self.secrets.extend(other.secrets);
        for (key, secrets) in other.guesses {
            *self.guesses.entry(key).or_default() += secrets;
        }
        for (wait, times) in other.waits {
            self.waits.entry(wait).or_default().extend(times);
        }
    }

    /// A wait over its limit is a difference.
    pub(super) fn waited(&mut self, wait: Wait, seconds: f64) -> Result<(), Difference> {
        self.waits.entry(wait).or_default().push(seconds);
        within(&format!("the wait for {wait}"), wait.limit(), seconds)
    }

    /// Only meaningful over many games.
    pub(super) fn check_medians(&self) -> Result<(), Difference> {
        self.waits.iter().try_for_each(|(wait, times)| {
            let limit = wait.median_limit().unwrap_or(f64::INFINITY);
            let (median, _) = median_and_worst(times);
            within(&format!("the median wait for {wait}"), limit, median)
        })
    }

    fn write_guesses(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(most) = self.guesses.keys().map(|&(_, guesses)| guesses).max() else {
            return Ok(());
        };
        write!(f, "  {:<22}", "the computer's guesses")?;
        (1..=most).try_for_each(|guesses| write!(f, "{guesses:>5}"))?;
        writeln!(f, "  secrets    total")?;
        for level in Level::ALL {
            let secrets = |guesses| self.guesses.get(&(level, guesses)).copied();
            let counts: Vec<u64> = (1..=most).map(|it| secrets(it).unwrap_or(0)).collect();
            write!(f, "    {:<20}", format!("{level:?}"))?;
            counts
                .iter()
                .try_for_each(|count| write!(f, "{count:>5}"))?;
            let total: u64 = (1..)
                .zip(&counts)
                .map(|(guesses, count)| guesses * count)
                .sum();
            writeln!(f, "{:>9}{total:>9}", counts.iter().sum::<u64>())?;
        }
        Ok(())
    }

    fn write_waits(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.waits.is_empty() {
            return Ok(());
        }
        writeln!(
            f,
            "  emulated seconds for     times  median   worst   limit"
        )?;
        self.waits.iter().try_for_each(|(wait, times)| {
            let ((median, worst), limit) = (median_and_worst(times), wait.limit());
            let count = times.len();
            writeln!(
                f,
                "    {wait:<20}{count:>8}{median:>8.2}{worst:>8.2}{limit:>8.2}"
            )
        })
    }
}

impl Extend<Tally> for Tally {
    fn extend<I: IntoIterator<Item = Tally>>(&mut self, others: I) {
        others.into_iter().for_each(|other| self.add(other));
    }
}

fn within(subject: &str, limit: f64, seconds: f64) -> Result<(), Difference> {
    if seconds <= limit {
        return Ok(());
    }
    let (expected, found) = (format!("{limit} s at most"), format!("{seconds:.2} s"));
    Err(Difference::new(subject, expected, found))
}

fn median_and_worst(times: &[f64]) -> (f64, f64) {
    let mut sorted = times.to_vec();
    sorted.sort_by(f64::total_cmp);
    (sorted[sorted.len() / 2], sorted[sorted.len() - 1])
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (won, lost, left, steps) = (self.won, self.lost, self.left, self.steps);
        let games = counted((won + lost + left) as usize, "game");
        writeln!(f, "{games} and {steps} steps compared, no difference")?;
        write!(f, "  {won} won, {lost} lost, {left} given up")?;
        match self.secrets.len() {
            0 => writeln!(f)?,
            rules => writeln!(f, "; different rules: {rules}")?,
        }
        self.write_guesses(f)?;
        self.write_waits(f)?;
        self.notes.iter().try_for_each(|it| writeln!(f, "  {it}"))
    }
}

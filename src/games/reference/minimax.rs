//! Codes, scores and Knuth's minimax, for any number of pegs and colours.
//!
//! Source: D. E. Knuth, "The computer as Master Mind", J. Recreational Mathematics 9 (1976).

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

const MOST_PEGS: usize = 8;

/// A row of pegs, whose colours count from 1. Codes are ordered as the numbers they spell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Code {
    pegs: [u8; MOST_PEGS],
    /// A bit for each (colour, hole) that the code holds.
    places: u64,
    /// For each colour, as many bits as the code has pegs of it.
    amounts: u64,
}

impl Code {
    /// Pegs times colours must not exceed 64.
    pub(crate) fn new(colours: &[u8]) -> Code {
        let mut code = Code {
            pegs: [0; MOST_PEGS],
            places: 0,
            amounts: 0,
        };
        for (hole, &colour) in colours.iter().enumerate() {
            let field = usize::from(colour - 1) * colours.len();
            let earlier = colours[..hole].iter().filter(|&&c| c == colour).count();
            code.pegs[hole] = colour;
            code.places |= 1 << (field + hole);
            code.amounts |= 1 << (field + earlier);
        }
        code
    }

    pub(crate) fn pegs(&self) -> &[u8] {
        &self.pegs[..self.places.count_ones() as usize]
    }

    /// How many different colours it holds.
    pub(super) fn variety(&self) -> usize {
        self.pegs()
            .iter()
            .fold(0u64, |seen, colour| seen | 1 << (colour - 1))
            .count_ones() as usize
    }

    pub(crate) fn score(&self, other: &Code) -> Score {
        let dots = (self.places & other.places).count_ones() as u8;
        let shared = (self.amounts & other.amounts).count_ones() as u8;
        Score {
            dots,
            rings: shared - dots,
        }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.pegs()
            .iter()
            .try_for_each(|colour| write!(f, "{colour}"))
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Dots are right colours in the right place, rings right colours elsewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Score {
    pub(crate) dots: u8,
    pub(crate) rings: u8,
}

/// Which codes are legal, as secrets and as guesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    pub(crate) pegs: usize,
    pub(crate) colours: u8,
    pub(crate) repeats: bool,
}

impl Rules {
    /// Every legal code, in ascending order.
    fn codes(&self) -> Vec<Code> {
        assert!(self.pegs <= MOST_PEGS && self.pegs * usize::from(self.colours) <= 64);
        let base = usize::from(self.colours);
        let spell = |mut number: usize| {
            let mut pegs = [0; MOST_PEGS];
            for peg in pegs[..self.pegs].iter_mut().rev() {
                *peg = (number % base) as u8 + 1;
                number /= base;
            }
            Code::new(&pegs[..self.pegs])
        };
        (0..base.pow(self.pegs as u32))
            .map(spell)
            .filter(|code| self.allows(code))
            .collect()
    }

    pub(super) fn allows(&self, code: &Code) -> bool {
        self.repeats || code.variety() == self.pegs
    }
}

/// Which guesses the minimax weighs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Among {
    AllGuesses,
    PossibleCodes,
}

/// What the scores so far have told.
#[derive(Clone, Debug)]
pub(crate) struct Position {
    rules: Rules,
    /// Every legal code, in ascending order.
    legal: Arc<[Code]>,
    guesses: Vec<Code>,
    possible: Vec<Code>,
}

impl Position {
    pub(super) fn start(rules: Rules) -> Position {
        let possible = rules.codes();
        Position {
            rules,
            legal: possible.as_slice().into(),
            guesses: Vec::new(),
            possible,
        }
    }

    /// The codes that agree with every score, in ascending order.
    pub(crate) fn possible(&self) -> &[Code] {
        &self.possible
    }

    pub(super) fn after(&self, guess: Code, score: Score) -> Position {
        self.with(
            guess,
            self.possible
                .iter()
                .filter(|code| code.score(&guess) == score)
                .copied()
                .collect(),
        )
    }

    /// The position after each score that a guess can get.
    pub(crate) fn split(&self, guess: Code) -> impl Iterator<Item = (Score, Position)> {
        let mut groups = BTreeMap::<Score, Vec<Code>>::new();
        for code in &self.possible {
            groups.entry(code.score(&guess)).or_default().push(*code);
        }
        groups
            .into_iter()
            .map(move |(score, codes)| (score, self.with(guess, codes)))
    }

    fn with(&self, guess: Code, possible: Vec<Code>) -> Position {
        Position {
            rules: self.rules,
            legal: self.legal.clone(),
            guesses: [&self.guesses[..], &[guess]].concat(),
            possible,
        }
    }

    /// The guess whose worst score leaves the fewest codes; on a tie a possible code, then the
    /// smallest. Some code must be possible.
    pub(crate) fn minimax(&self, among: Among) -> Code {
        let others = match among {
            Among::AllGuesses => &self.legal[..],
            Among::PossibleCodes => &[],
        };
        let symmetry = Symmetry::of(self);
        let mut best = (usize::MAX, self.possible[0]);
        for guess in self
            .possible
            .iter()
            .chain(others)
            .filter(|guess| !symmetry.has_smaller_twin(guess))
        {
            if let Some(worst) = self.worst_below(guess, best.0) {
                best = (worst, *guess);
            }
            if best.0 == 1 {
                break;
            }
        }
        best.1
    }

    /// How many guesses a plain search weighs before it knows `best` for the minimax: the possible
    /// codes, and then the legal ones in order, unless one tells every code apart.
    pub(crate) fn guesses_to_weigh(&self, best: Code, among: Among) -> usize {
        let tells_apart = self.worst_below(&best, 2).is_some();
        let others = match among {
            Among::PossibleCodes => 0,
            Among::AllGuesses if !tells_apart => self.legal.len(),
            Among::AllGuesses if self.possible.contains(&best) => 0,
            Among::AllGuesses => self.legal.partition_point(|&code| code <= best),
        };
        self.possible.len() + others
    }

    /// How many codes a guess's worst score leaves, if that is less than `limit`.
    fn worst_below(&self, guess: &Code, limit: usize) -> Option<usize> {
        let mut groups = [[0u32; MOST_PEGS + 1]; MOST_PEGS + 1];
        let mut worst = 0;
        for code in &self.possible {
            let score = code.score(guess);
            let group = &mut groups[usize::from(score.dots)][usize::from(score.rings)];
            *group += 1;
            worst = worst.max(*group as usize);
            if worst >= limit {
                return None;
            }
        }
        Some(worst)
    }

    /// Plays the minimax against every possible code, and reports each with the guesses it took.
    #[cfg(test)]
    fn play_out(&self, among: Among, report: &mut impl FnMut(Code, usize)) {
        let guess = self.minimax(among);
        for (score, next) in self.split(guess) {
            if usize::from(score.dots) == self.rules.pegs {
                report(guess, next.guesses.len());
            } else {
                next.play_out(among, report);
            }
        }
    }
}

/// Swaps that leave every guess so far unchanged. A guess is as good as its image under one,
/// and ties go to the smallest, so a guess with a smaller image need not be weighed.
struct Symmetry {
    twin_holes: Vec<(usize, usize)>,
    unplayed_colours: Vec<u8>,
}

impl Symmetry {
    fn of(position: &Position) -> Symmetry {
        let Position { rules, guesses, .. } = position;
        let pairs = (0..rules.pegs).flat_map(|right| (0..right).map(move |left| (left, right)));
        Symmetry {
            twin_holes: pairs
                .filter(|&(a, b)| guesses.iter().all(|g| g.pegs[a] == g.pegs[b]))
                .collect(),
            unplayed_colours: (1..=rules.colours)
                .filter(|c| guesses.iter().all(|g| !g.pegs.contains(c)))
                .collect(),
        }
    }

    fn has_smaller_twin(&self, guess: &Code) -> bool {
        let first = |colour: u8| {
            guess
                .pegs
                .iter()
                .position(|&peg| peg == colour)
                .unwrap_or(MOST_PEGS)
        };
        self.twin_holes
            .iter()
            .any(|&(left, right)| guess.pegs[left] > guess.pegs[right])
            || self
                .unplayed_colours
                .windows(2)
                .any(|pair| first(pair[0]) > first(pair[1]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::reference::casse_code::Level;

    /// The first guess, the secrets broken in 1, 2, 3... guesses, and the total of guesses.
    fn results(rules: Rules, among: Among) -> (String, Vec<usize>, usize) {
        let start = Position::start(rules);
        let (mut histogram, mut total) = (Vec::new(), 0);
        start.play_out(among, &mut |_, guesses| {
            histogram.resize(histogram.len().max(guesses), 0);
            histogram[guesses - 1] += 1;
            total += guesses;
        });
        (start.minimax(among).to_string(), histogram, total)
    }

    fn level(level: Level) -> (String, Vec<usize>, usize) {
        results(level.rules(), level.computer_weighs())
    }

    #[test]
    fn facile_takes_five_guesses_at_most() {
        assert_eq!(
            level(Level::Facile),
            ("1234".into(), vec![1, 3, 53, 191, 112], 1490)
        );
    }

    #[test]
    fn moyen_takes_seven_guesses_at_most() {
        let histogram = vec![1, 6, 109, 1532, 9516, 5613, 30];
        assert_eq!(level(Level::Moyen), ("11223".into(), histogram, 87_936));
    }

    #[test]
    fn difficile_takes_nine_guesses_at_most() {
        let histogram = vec![1, 26, 447, 5649, 45_906, 135_336, 70_495, 4260, 24];
        assert_eq!(
            level(Level::Difficile),
            ("112233".into(), histogram, 1_593_297)
        );
    }

    #[test]
    fn the_classic_game_gives_knuths_total() {
        let (first, histogram, total) = results(
            Rules {
                pegs: 4,
                colours: 6,
                repeats: true,
            },
            Among::AllGuesses,
        );
        assert_eq!((first.as_str(), histogram.len(), total), ("1122", 5, 5801));
    }

    #[test]
    fn a_peg_earns_one_mark_at_most() {
        let score = |a: &[u8], b: &[u8]| Code::new(a).score(&Code::new(b));
        assert_eq!(
            score(&[1, 1, 2, 2, 3], &[1, 2, 1, 1, 1]),
            Score { dots: 1, rings: 2 }
        );
        assert_eq!(
            score(&[8; 6], &[1, 2, 3, 4, 5, 8]),
            Score { dots: 1, rings: 0 }
        );
        assert_eq!(
            score(&[1, 2, 3, 4], &[4, 3, 2, 1]),
            Score { dots: 0, rings: 4 }
        );
    }
}

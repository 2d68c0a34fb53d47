//! `until`: running a machine, with a look at a condition now and then.

use std::sync::Arc;

use super::checker::Checker;
use super::condition::Subject;
use super::runner::Records;
use super::{Condition, Fault, Predicate};
use crate::basic::listing::decode;
use crate::cpc::Micros;
use crate::drive::{Activity, Machine, Screen};
use crate::media::disc::Disc;

/// For texts and files. The rest is looked at after every frame.
const FRAMES_BETWEEN_LOOKS: u64 = 5;
/// A test gives up on a machine that has waited this long for a key, with nothing changing.
const LONGEST_STANDSTILL: Micros = Micros::from_millis(3000);

#[derive(Clone)]
pub(super) struct Waiting {
    pub condition: Condition,
    /// How many it has run.
    pub frames: u64,
    began: Micros,
    deadline: Micros,
    frames_to_next_look: u64,
    seen: Option<Seen>,
    /// When the machine last did anything, if a standstill ends the wait.
    last_activity: Option<Micros>,
}

/// What was there at the last look. Only what has changed since can meet the condition, so a wait
/// takes time in proportion to its length, however much is printed or played.
#[derive(Clone)]
struct Seen {
    screen: Option<Screen>,
    disc: Option<Arc<Disc>>,
    printed_bytes: usize,
    printed_marks: usize,
    /// How many marks the stored file has, for `printer matches`.
    stored_marks: usize,
    notes: usize,
}

impl Waiting {
    pub fn new(condition: Condition, seconds: f64, gives_up: bool, machine: &Machine) -> Self {
        let began = machine.cpc.now();
        Self {
            condition,
            frames: 0,
            began,
            deadline: began + Micros::from_seconds(seconds),
            frames_to_next_look: 0,
            seen: None,
            last_activity: gives_up.then_some(began),
        }
    }

    /// As a task does.
    pub fn advance(
        &mut self,
        machine: &mut Machine,
        records: &mut Records,
    ) -> Option<Result<(), Fault>> {
        if self.frames_to_next_look == 0 {
            records.update_for(&self.condition, machine);
            if let Some(verdict) = self.look(&Checker { machine, records }) {
                return Some(verdict);
            }
            self.frames_to_next_look = match self.condition.predicate {
                Predicate::Contains(..) | Predicate::Matches(..) | Predicate::Exists(_) => {
                    FRAMES_BETWEEN_LOOKS
                }
                _ => 1,
            };
        }
        self.frames_to_next_look -= 1;
        self.frames += 1;
        let error = machine.checked_frame().err()?;
        Some(Err(Fault::Error(error)))
    }

    fn look(&mut self, checker: &Checker) -> Option<Result<(), Fault>> {
        let machine = checker.machine;
        let before = self.seen.take();
        let seen = self.see(checker, before.as_ref());
        let may_be_met_now = before
            .as_ref()
            .is_none_or(|it| self.may_be_met_now(checker, it, &seen));
        if may_be_met_now && checker.is_met(&self.condition) {
            return Some(Ok(()));
        }
        let now = machine.cpc.now();
        let screens = before.and_then(|it| it.screen).zip(seen.screen.as_ref());
        let is_still = screens.is_some_and(|(old, new)| old.has_same_pixels(new));
        if self.last_activity.is_some() && (!is_still || self.may_yet_be_met(machine)) {
            self.last_activity = Some(now);
        }
        self.seen = Some(seen);
        let has_stood = self
            .last_activity
            .is_some_and(|it| now - it >= LONGEST_STANDSTILL);
        let waited = Some((now - self.began).seconds());
        (now >= self.deadline || has_stood).then_some(Err(Fault::Unmet { waited }))
    }

    fn see(&self, checker: &Checker, before: Option<&Seen>) -> Seen {
        let (machine, records, predicate) =
            (checker.machine, checker.records, &self.condition.predicate);
        let is_text = matches!(
            predicate,
            Predicate::Contains(Subject::Screen, _) | Predicate::TextAt(..)
        );
        let stored_marks = || match predicate {
            Predicate::Matches(Subject::Printer, name)
                if let Some(bytes) = records.stored.get(name) =>
            {
                let text = decode(bytes, None).text;
                text.chars().filter(|it| !" \r\n".contains(*it)).count()
            }
            _ => 0,
        };
        let is_of_file = matches!(
            predicate,
            Predicate::Contains(Subject::File(_), _) | Predicate::Matches(Subject::File(_), _)
        );
        let drive = machine.cpc.drives().first().filter(|_| is_of_file);
        Seen {
            screen: (is_text || self.last_activity.is_some()).then(|| machine.screen()),
            disc: drive.and_then(|drive| drive.disc.clone()),
            printed_bytes: records.printout.text().len(),
            printed_marks: records.printout.marks(),
            stored_marks: before.map_or_else(stored_marks, |seen| seen.stored_marks),
            notes: records.listener.heard().len(),
        }
    }

    /// Whether the condition, which was not met, may be now.
    fn may_be_met_now(&self, checker: &Checker, old: &Seen, new: &Seen) -> bool {
        let is_negated = self.condition.is_negated;
        match &self.condition.predicate {
            Predicate::Contains(Subject::Screen, _) | Predicate::TextAt(..) => {
                let screens = old.screen.as_ref().zip(new.screen.as_ref());
                screens.is_none_or(|(old, new)| !old.reads_the_same(new))
            }
            Predicate::Contains(Subject::Printer, text) => {
                let (printed, text) = (checker.records.printout.text(), checker.spelt(text));
                let from = old.printed_bytes.saturating_sub(text.len());
                !is_negated && printed[printed.floor_char_boundary(from)..].contains(&text)
            }
            Predicate::Matches(Subject::Printer, _) => {
                new.printed_marks != old.printed_marks
                    && (is_negated || new.printed_marks == new.stored_marks)
            }
            Predicate::Contains(Subject::File(_), _) | Predicate::Matches(Subject::File(_), _) => {
                let discs = old.disc.as_ref().zip(new.disc.as_ref());
                discs.is_none_or(|(old, new)| !Arc::ptr_eq(old, new))
            }
            Predicate::Note(pitch) => {
                let fits = |&period: &u16| pitch.is_none_or(|pitch| pitch.fits(period));
                !is_negated
                    && checker.records.listener.heard()[old.notes..]
                        .iter()
                        .any(fits)
            }
            _ => true,
        }
    }

    /// Whether it may, even if the screen stands still.
    fn may_yet_be_met(&self, machine: &Machine) -> bool {
        match self.condition.predicate {
            _ if machine.activity() == Activity::Running => true,
            // Machine code goes on under interrupts, whatever BASIC waits for.
            Predicate::Time(..) | Predicate::Peek(..) => true,
            Predicate::Note(_) => !machine.cpc.is_silent(),
            _ => false,
        }
    }
}

//! `until`: running a machine, with a look at a condition now and then.

use std::sync::Arc;

use super::condition::Subject;
use super::judge::Judge;
use super::runner::Records;
use super::{Claim, Condition, Fault};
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
            if let Some(verdict) = self.look(&Judge { machine, records }) {
                return Some(verdict);
            }
            self.frames_to_next_look = match self.condition.claim {
                Claim::Contains(..) | Claim::Matches(..) | Claim::Exists(_) => FRAMES_BETWEEN_LOOKS,
                _ => 1,
            };
        }
        self.frames_to_next_look -= 1;
        self.frames += 1;
        let error = machine.checked_frame().err()?;
        Some(Err(Fault::Error(error)))
    }

    fn look(&mut self, judge: &Judge) -> Option<Result<(), Fault>> {
        let machine = judge.machine;
        let before = self.seen.take();
        let seen = self.see(judge, before.as_ref());
        let is_news = before
            .as_ref()
            .is_none_or(|it| self.is_news(judge, it, &seen));
        if is_news && judge.is_met(&self.condition) {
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

    fn see(&self, judge: &Judge, before: Option<&Seen>) -> Seen {
        let (machine, records, claim) = (judge.machine, judge.records, &self.condition.claim);
        let is_text = matches!(
            claim,
            Claim::Contains(Subject::Screen, _) | Claim::TextAt(..)
        );
        let stored_marks = || match claim {
            Claim::Matches(Subject::Printer, name)
                if let Some(bytes) = records.stored.get(name) =>
            {
                let text = decode(bytes, None).text;
                text.chars().filter(|it| !" \r\n".contains(*it)).count()
            }
            _ => 0,
        };
        let is_of_file = matches!(
            claim,
            Claim::Contains(Subject::File(_), _) | Claim::Matches(Subject::File(_), _)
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
    fn is_news(&self, judge: &Judge, old: &Seen, new: &Seen) -> bool {
        let is_negated = self.condition.is_negated;
        match &self.condition.claim {
            Claim::Contains(Subject::Screen, _) | Claim::TextAt(..) => {
                let screens = old.screen.as_ref().zip(new.screen.as_ref());
                screens.is_none_or(|(old, new)| !old.reads_the_same(new))
            }
            Claim::Contains(Subject::Printer, text) => {
                let (printed, text) = (judge.records.printout.text(), judge.spelt(text));
                let from = old.printed_bytes.saturating_sub(text.len());
                !is_negated && printed[printed.floor_char_boundary(from)..].contains(&text)
            }
            Claim::Matches(Subject::Printer, _) => {
                new.printed_marks != old.printed_marks
                    && (is_negated || new.printed_marks == new.stored_marks)
            }
            Claim::Contains(Subject::File(_), _) | Claim::Matches(Subject::File(_), _) => {
                let discs = old.disc.as_ref().zip(new.disc.as_ref());
                discs.is_none_or(|(old, new)| !Arc::ptr_eq(old, new))
            }
            Claim::Note(pitch) => {
                let fits = |&period: &u16| pitch.is_none_or(|pitch| pitch.fits(period));
                !is_negated && judge.records.listener.heard()[old.notes..].iter().any(fits)
            }
            _ => true,
        }
    }

    /// Whether it may, even if the screen stands still.
    fn may_yet_be_met(&self, machine: &Machine) -> bool {
        match self.condition.claim {
            _ if machine.activity() == Activity::Running => true,
            // Machine code goes on under interrupts, whatever BASIC waits for.
            Claim::Time(..) | Claim::Peek(..) => true,
            Claim::Note(_) => !machine.cpc.is_silent(),
            _ => false,
        }
    }
}

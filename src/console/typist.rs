//! Turns keys that come at any speed into a key matrix that the firmware can follow.
//!
//! The firmware looks once a frame, and takes a key for up only when it has been so twice. So
//! changes wait their turn: each key is down and up for long enough, keys go down one at a time, and
//! SHIFT and CTRL have settled first. At a person's speed nothing has to wait.

use std::collections::VecDeque;

use super::HostKey;
use crate::cpc::{Key, Keys};
use crate::drive::Activity;

// In frames.
const SHORTEST_PRESS: u64 = 2;
const SHORTEST_GAP: u64 = 2;
const MODIFIERS_SETTLE: u64 = 2;
const BETWEEN_CHARACTERS: u64 = 2;
/// After RETURN, a backlog waits this long at most for the machine to want more: the firmware
/// keeps only twenty keys.
const LONGEST_WAIT_AFTER_RETURN: u64 = 150;
/// In changes: more than a person's typing leaves in the queue.
const BACKLOG: usize = 16;

#[derive(Clone, Copy)]
struct Press {
    key: Key,
    /// What keeps it down. With nothing, it is down for the shortest time.
    holder: Option<HostKey>,
    /// Those that its character needs, in place of the host's.
    modifiers: Option<Keys>,
}

#[derive(Clone, Copy)]
enum Change {
    Press(Press),
    Release(HostKey),
    Modifiers(Keys),
}

#[derive(Default)]
pub(super) struct Typist {
    queue: VecDeque<Change>,
    /// The host's modifiers at the end of the queue, and at its start.
    queued_modifiers: Keys,
    host_modifiers: Keys,
    frame: u64,
    /// Each with the frame at which it went down, or up, or was set.
    down: Vec<(Press, u64)>,
    lately_up: Vec<(Key, u64)>,
    latest: Option<(Key, u64)>,
    modifiers: (Keys, u64),
}

impl Typist {
    /// A key that takes the host's modifiers as they are.
    pub fn press(&mut self, holder: HostKey, key: Key) {
        self.queue.push_back(Change::Press(Press {
            key,
            holder: Some(holder),
            modifiers: None,
        }));
    }

    /// The keys of a character, for as long as the host's key is down.
    pub fn hold(&mut self, holder: HostKey, keys: Keys) {
        self.type_keys(Some(holder), keys);
    }

    pub fn tap(&mut self, keys: Keys) {
        self.type_keys(None, keys);
    }

    fn type_keys(&mut self, holder: Option<HostKey>, keys: Keys) {
        let plain = keys.without(Key::MODIFIERS);
        self.queue.extend(plain.iter().map(|key| {
            Change::Press(Press {
                key,
                holder,
                modifiers: Some(keys.without(plain)),
            })
        }));
    }

    pub fn release(&mut self, holder: HostKey) {
        self.queue.push_back(Change::Release(holder));
    }

    pub fn set_modifiers(&mut self, modifiers: Keys) {
        if std::mem::replace(&mut self.queued_modifiers, modifiers) != modifiers {
            self.queue.push_back(Change::Modifiers(modifiers));
        }
    }

    /// Drops the keys that have not gone down yet.
    pub fn forget_queue(&mut self) {
        self.queue
            .retain(|change| !matches!(change, Change::Press(_)));
    }

    pub fn is_behind(&self) -> bool {
        self.queue.len() > BACKLOG
    }

    pub fn is_held(&self) -> bool {
        self.down.iter().any(|(press, _)| press.holder.is_some())
    }

    pub fn is_idle(&self) -> bool {
        self.queue.is_empty() && self.down.iter().all(|(press, _)| press.holder.is_some())
    }

    /// The keys that are down during the next frame.
    pub fn next_frame(&mut self, activity: Activity) -> Keys {
        self.frame += 1;
        self.lift_keys();
        let mut wanted = None;
        while let Some(&change) = self.queue.front() {
            let is_done = match change {
                Change::Release(holder) => self.let_up(|press| press.holder == Some(holder)),
                Change::Modifiers(modifiers) => self.follow_host(modifiers),
                Change::Press(press) if self.is_turn_of(press, activity) => {
                    wanted = Some(press.modifiers.unwrap_or(self.host_modifiers));
                    self.put_down(press)
                }
                Change::Press(_) => false,
            };
            if !is_done {
                break;
            }
            self.queue.pop_front();
        }
        let of_latest_key = self.down.last().and_then(|(press, _)| press.modifiers);
        let modifiers = wanted.or(of_latest_key).unwrap_or(self.host_modifiers);
        if modifiers != self.modifiers.0 {
            self.modifiers = (modifiers, self.frame);
        }
        self.down
            .iter()
            .fold(modifiers, |keys, (press, _)| keys.with(press.key))
    }

    fn has_lasted(&self, since: u64, frames: u64) -> bool {
        self.frame >= since + frames
    }

    fn latest_has_lasted(&self, frames: u64) -> bool {
        self.latest
            .is_none_or(|(_, since)| self.has_lasted(since, frames))
    }

    fn lift_keys(&mut self) {
        let frame = self.frame;
        let is_over = |(press, since): &mut (Press, u64)| {
            press.holder.is_none() && frame >= *since + SHORTEST_PRESS
        };
        self.lately_up
            .retain(|(_, since)| frame < since + SHORTEST_GAP);
        let lifted = self.down.extract_if(.., is_over);
        self.lately_up
            .extend(lifted.map(|(press, _)| (press.key, frame)));
    }

    fn let_up(&mut self, which: impl Fn(&Press) -> bool) -> bool {
        for (press, _) in self.down.iter_mut().filter(|(press, _)| which(press)) {
            press.holder = None;
        }
        self.lift_keys();
        true
    }

    /// Games use SHIFT as a key of its own, so the host's overrides that of keys already held.
    fn follow_host(&mut self, modifiers: Keys) -> bool {
        // The first test lets a lone tap on Shift be seen.
        let is_shown = self.modifiers.0 == self.host_modifiers || !self.down.is_empty();
        let is_ready = is_shown && self.latest_has_lasted(SHORTEST_PRESS);
        if is_ready {
            self.host_modifiers = modifiers;
            self.down
                .iter_mut()
                .for_each(|(press, _)| press.modifiers = None);
        }
        is_ready
    }

    fn is_turn_of(&self, press: Press, activity: Activity) -> bool {
        let waits_after_return = self.is_behind()
            && !self.is_held()
            && self.latest.is_some_and(|(key, _)| key == Key::RETURN)
            && !self.latest_has_lasted(match activity {
                Activity::Running => LONGEST_WAIT_AFTER_RETURN,
                _ => SHORTEST_PRESS + SHORTEST_GAP,
            });
        let is_plain = press.modifiers.is_none() && self.modifiers.0 == self.host_modifiers;
        !waits_after_return && self.latest_has_lasted(if is_plain { 1 } else { BETWEEN_CHARACTERS })
    }

    /// Returns whether the key could go down yet.
    fn put_down(&mut self, press: Press) -> bool {
        self.let_up(|other| other.key == press.key);
        let wanted = press.modifiers.unwrap_or(self.host_modifiers);
        let is_ready = self.modifiers.0 == wanted
            && (self.modifiers.1 == 0 || self.has_lasted(self.modifiers.1, MODIFIERS_SETTLE))
            && self.down.iter().all(|(other, _)| other.key != press.key)
            && self.lately_up.iter().all(|&(key, _)| key != press.key);
        if is_ready {
            self.down.push((press, self.frame));
            self.latest = Some((press.key, self.frame));
        }
        is_ready
    }
}

//! The µPD765 disc controller and its two drives, as the CPC wires them: no DMA, no interrupt line,
//! no terminal count, one motor switch for both drives, and half the clock of the data sheet.
//!
//! Sources: NEC's data sheet, and what the FDCTEST program expects of a real one.
//! Left out: single density, and reading on past a sector's end into the next, which gives gap
//! bytes here.

mod command;
mod drive;
mod execution;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use super::exchange::Exchange;
use super::time::Micros;
use crate::media::disc::SectorId;
use crate::z80::flag;
use command::{Access, Command, exchange_id, st0, st3};
pub(crate) use drive::Drive;
use execution::Execution;

// The main status register. Its low bits say which units are seeking.
const BUSY: u8 = 0x10;
const EXECUTING: u8 = 0x20;
const TO_PROCESSOR: u8 = 0x40;
const REQUEST: u8 = 0x80;

/// A drive is ready once its disc has turned at speed.
const SPIN_UP: Micros = drive::REVOLUTION;
/// A motor that is on again within this time has hardly slowed. Loaders such as phX's count on that
/// when they take over from the disc ROM, which has just switched it off.
const COASTING: Micros = Micros::from_millis(500);
/// How often the controller looks whether its drives are ready.
const POLL_INTERVAL: Micros = Micros(2048);
const MOST_RECALIBRATE_STEPS: u8 = 77;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Phase {
    Command(Vec<u8>),
    Execution(Execution),
    Result(VecDeque<u8>),
}

impl Default for Phase {
    fn default() -> Self {
        Self::Command(Vec::new())
    }
}

/// What the controller keeps for each of the four units that it can address.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Unit {
    cylinder: u8,
    /// When a seek ends, and the status that it then reports.
    seek: Option<(Micros, u8)>,
    was_ready: bool,
    /// Whether the change to that is still to be reported.
    has_changed: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Fdc {
    pub drives: [Drive; 2],
    motor_since: Option<Micros>,
    coasts_until: Micros,
    units: [Unit; 4],
    next_poll: Micros,
    /// The sector header in the last result, which stays if no other is found.
    last_id: SectorId,
    step_rate: u8,
    phase: Phase,
    /// The last byte to pass through the data register.
    data: u8,
}

impl Fdc {
    pub fn new(drives: [Drive; 2]) -> Self {
        Self {
            drives,
            ..Self::default()
        }
    }

    pub fn motor(&self) -> bool {
        self.motor_since.is_some()
    }

    /// Whether a command is being carried out, or a head is on its way.
    pub fn is_working(&self) -> bool {
        let is_seeking = self.units.iter().any(|unit| unit.seek.is_some());
        is_seeking || matches!(self.phase, Phase::Execution(_))
    }

    pub fn set_motor(&mut self, now: Micros, on: bool) {
        self.catch_up(now);
        self.poll_drives(now);
        if self.is_at_speed(now) {
            self.coasts_until = now + COASTING;
        }
        let start = if now < self.coasts_until {
            now - SPIN_UP
        } else {
            now
        };
        self.motor_since = on.then(|| self.motor_since.unwrap_or(start));
        if !on && let Phase::Execution(execution) = &mut self.phase {
            execution.abandon(now);
        }
    }

    /// Sets the motor and the heads of an idle controller as a snapshot found them.
    pub fn resume(&mut self, motor: bool, cylinders: [u8; 2]) {
        self.motor_since = motor.then_some(Micros(0));
        for ((drive, unit), cylinder) in self.drives.iter_mut().zip(&mut self.units).zip(cylinders)
        {
            (drive.cylinder, unit.cylinder) = (cylinder, cylinder);
        }
    }

    /// The whole state but for the discs.
    pub fn exchange(&mut self, exchange: &mut Exchange) {
        exchange.option(&mut self.motor_since, Exchange::time);
        for unit in &mut self.units {
            exchange.byte(&mut unit.cylinder);
            exchange.flag(&mut unit.was_ready);
            exchange.flag(&mut unit.has_changed);
            exchange.option(&mut unit.seek, |exchange, (ends, fault)| {
                exchange.time(ends);
                exchange.byte(fault);
            });
        }
        exchange.time(&mut self.coasts_until);
        exchange.time(&mut self.next_poll);
        exchange_id(exchange, &mut self.last_id);
        exchange.number(&mut self.step_rate, 15);
        exchange.byte(&mut self.data);
        let (mut bytes, mut is_result, mut execution) = match std::mem::take(&mut self.phase) {
            Phase::Command(bytes) => (bytes, false, None),
            Phase::Execution(execution) => (Vec::new(), false, Some(execution)),
            Phase::Result(bytes) => (bytes.into(), true, None),
        };
        exchange.list(&mut bytes, Exchange::byte);
        exchange.flag(&mut is_result);
        exchange.option(&mut execution, |exchange, it: &mut Execution| {
            it.exchange(exchange)
        });
        self.phase = match (execution, is_result) {
            (Some(execution), _) => Phase::Execution(execution),
            (None, true) => Phase::Result(bytes.into()),
            (None, false) => Phase::Command(bytes),
        };
    }

    /// The second unit select line is not connected.
    fn drive(&self, unit: u8) -> &Drive {
        &self.drives[usize::from(unit & 1)]
    }

    fn is_ready(&self, unit: u8, now: Micros) -> bool {
        self.is_at_speed(now) && self.drive(unit).disc.is_some()
    }

    fn is_at_speed(&self, now: Micros) -> bool {
        self.motor_since.is_some_and(|since| now >= since + SPIN_UP)
    }

    pub fn catch_up(&mut self, now: Micros) {
        if let Phase::Execution(execution) = &mut self.phase {
            let drive = &mut self.drives[usize::from(execution.unit() & 1)];
            if let Some(result @ [.., c, h, r, n]) = execution.catch_up(drive, now) {
                self.last_id = SectorId::from_bytes([c, h, r, n]);
                self.phase = Phase::Result(result.into());
            }
        }
    }

    pub fn status(&mut self, now: Micros) -> u8 {
        // Not part of catching up: a resumed machine is given its discs before it runs.
        if let Phase::Execution(execution) = &mut self.phase
            && self.drives[usize::from(execution.unit() & 1)]
                .disc
                .is_none()
        {
            execution.abandon(now);
        }
        self.catch_up(now);
        let seeking = self
            .units
            .iter()
            .rev()
            .fold(0, |bits, unit| bits << 1 | u8::from(unit.seek.is_some()));
        seeking
            | match &mut self.phase {
                Phase::Command(bytes) => REQUEST | flag(BUSY, !bytes.is_empty()),
                Phase::Result(_) => REQUEST | TO_PROCESSOR | BUSY,
                Phase::Execution(execution) => {
                    BUSY | EXECUTING
                        | flag(TO_PROCESSOR, execution.sends_to_processor())
                        | flag(REQUEST, execution.pending_byte(now).is_some())
                }
            }
    }

    /// While a command is carried out, the status that was last read holds until this time.
    pub fn next_change(&self) -> Option<Micros> {
        match &self.phase {
            Phase::Execution(execution) => Some(execution.next_change()),
            _ => None,
        }
    }

    pub fn read(&mut self, now: Micros) -> u8 {
        self.catch_up(now);
        match &mut self.phase {
            Phase::Execution(execution) if execution.sends_to_processor() => {
                if let Some(byte) = execution.pending_byte(now) {
                    self.data = *byte;
                    execution.byte_passed();
                }
            }
            Phase::Result(bytes) => {
                self.data = bytes.pop_front().unwrap_or(self.data);
                if bytes.is_empty() {
                    self.phase = Phase::Command(Vec::new());
                }
            }
            _ => {}
        }
        self.data
    }

    pub fn write(&mut self, now: Micros, value: u8) {
        self.catch_up(now);
        self.data = value;
        match &mut self.phase {
            Phase::Command(bytes) => {
                bytes.push(value);
                if let Some(command) = Command::parse(bytes) {
                    self.phase = self.obey(command, now);
                }
            }
            Phase::Execution(execution) if !execution.sends_to_processor() => {
                if let Some(byte) = execution.pending_byte(now) {
                    *byte = value;
                    execution.byte_passed();
                }
            }
            _ => {}
        }
    }

    fn obey(&mut self, command: Command, now: Micros) -> Phase {
        let result = |bytes: &[u8]| Phase::Result(bytes.iter().copied().collect());
        match command {
            Command::Access(mut request) => {
                if request.access == Access::ReadId {
                    request.id = self.last_id;
                }
                let (drive, ready) = (self.drive(request.unit), self.is_ready(request.unit, now));
                return Phase::Execution(Execution::start(request, drive, ready, now));
            }
            Command::SenseDrive { unit_and_head } => {
                return result(&[self.drive_status(unit_and_head, now)]);
            }
            Command::SenseInterrupt => {
                return self
                    .next_interrupt(now)
                    .map_or(result(&[st0::INVALID]), |it| result(&it));
            }
            Command::Invalid => return result(&[st0::INVALID]),
            Command::Specify { step_rate } => self.step_rate = step_rate,
            Command::Seek { unit, cylinder } => {
                let from = self.units[usize::from(unit)].cylinder;
                self.seek(
                    unit,
                    i16::from(cylinder) - i16::from(from),
                    cylinder,
                    0,
                    now,
                );
            }
            Command::Recalibrate { unit } => {
                let from = self.drive(unit).cylinder;
                let steps = from.min(MOST_RECALIBRATE_STEPS);
                let fault = flag(st0::ABNORMAL | st0::EQUIPMENT_CHECK, steps < from);
                self.seek(unit, -i16::from(steps), 0, fault, now);
            }
        }
        Phase::Command(Vec::new())
    }

    fn seek(&mut self, unit: u8, steps: i16, cylinder: u8, fault: u8, now: Micros) {
        let ready = self.is_ready(unit, now);
        let state = &mut self.units[usize::from(unit)];
        (state.was_ready, state.has_changed) = (ready, false);
        state.seek = Some(if ready {
            state.cylinder = cylinder;
            self.drives[usize::from(unit & 1)].step(steps);
            let step = Micros::from_millis(2 * (16 - u64::from(self.step_rate)));
            (now + step * steps.unsigned_abs().into(), fault)
        } else {
            (now, st0::ABNORMAL | st0::NOT_READY)
        });
    }

    fn drive_status(&self, unit_and_head: u8, now: Micros) -> u8 {
        let drive = self.drive(unit_and_head);
        unit_and_head
            | flag(st3::TWO_SIDED, drive.sides() == 2)
            | flag(st3::TRACK_0, drive.cylinder == 0)
            | flag(st3::READY, self.is_ready(unit_and_head, now))
            | flag(st3::WRITE_PROTECTED, drive.write_protected)
    }

    /// A seek that has ended, or else a drive whose readiness has changed.
    fn next_interrupt(&mut self, now: Micros) -> Option<[u8; 2]> {
        for (unit, state) in (0..).zip(&mut self.units) {
            if let Some((_, fault)) = state.seek.take_if(|&mut (ends, _)| ends <= now) {
                return Some([st0::SEEK_END | fault | unit, state.cylinder]);
            }
        }
        self.poll_drives(now);
        let (unit, state) = (0..)
            .zip(&mut self.units)
            .find(|(_, state)| state.has_changed)?;
        state.has_changed = false;
        let not_ready = if state.was_ready { 0 } else { st0::NOT_READY };
        Some([st0::READY_CHANGED | not_ready | unit, state.cylinder])
    }

    /// The controller keeps each unit's latest change until it has been asked about it.
    fn poll_drives(&mut self, now: Micros) {
        if now < self.next_poll {
            return;
        }
        self.next_poll = now + POLL_INTERVAL;
        for unit in 0..4 {
            let ready = self.is_ready(unit, now);
            let state = &mut self.units[usize::from(unit)];
            if state.was_ready != ready {
                (state.was_ready, state.has_changed) = (ready, true);
            }
        }
    }
}

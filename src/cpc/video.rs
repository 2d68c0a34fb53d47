//! The CRTC and the gate array, run together. They lag behind the processor and catch up when it
//! touches them or when their next interrupt, found by running a copy ahead, falls due.

use super::crtc::{Crtc, CrtcType};
use super::exchange::Exchange;
use super::gate_array::{BLANKED_LINES, GateArray};
use super::time::Micros;

/// How far to look ahead for an interrupt. A program that has just written to the CRTC will
/// probably write again, so the search starts short and lengthens while it is left alone.
const SHORTEST_LOOK: Micros = Micros(64);
const LONGEST_LOOK: Micros = Micros(4096);

/// What receives the video signal.
pub(super) trait Beam {
    /// Whether every character matters. If not, whole lines are skipped at once.
    const DRAWS: bool = true;
    /// `count` characters from the current one on, alike but for their addresses.
    fn characters(&mut self, crtc: &Crtc, gate_array: &GateArray, count: u16);
    /// A sync pulse of this many characters has just ended.
    fn hsync(&mut self, length: u8);
    fn vsync(&mut self);
}

/// Nobody is looking.
pub(super) struct Unseen;

impl Beam for Unseen {
    const DRAWS: bool = false;
    fn characters(&mut self, _: &Crtc, _: &GateArray, _: u16) {}
    fn hsync(&mut self, _: u8) {}
    fn vsync(&mut self) {}
}

/// What stops the chips before the time that they were to reach.
#[derive(Clone, Copy, PartialEq, Eq)]
enum StopAt {
    Nothing,
    Interrupt,
    /// The start or the end of a vertical sync.
    VsyncEdge,
}

#[derive(Clone)]
pub(super) struct Video {
    pub crtc: Crtc,
    pub gate_array: GateArray,
    /// The microsecond that the two chips have reached.
    time: Micros,
    /// No interrupt is raised before this.
    due: Micros,
    look: Micros,
}

impl Video {
    pub fn new(kind: CrtcType, now: Micros) -> Self {
        Self {
            crtc: Crtc::new(kind),
            gate_array: GateArray::new(),
            time: now,
            due: now,
            look: SHORTEST_LOOK,
        }
    }

    /// What a snapshot's header leaves out. The chips have caught up to `now`.
    pub fn exchange_gate_array(&mut self, exchange: &mut Exchange, now: Micros) {
        exchange.number(&mut self.gate_array.mode, 3);
        exchange.number(&mut self.gate_array.lines_since_vsync, BLANKED_LINES.into());
        self.time = now;
        self.forget_schedule();
    }

    pub fn due(&self) -> Micros {
        self.due
    }

    /// To be called after any change that can move the next interrupt.
    pub fn forget_schedule(&mut self) {
        self.due = self.time;
        self.look = SHORTEST_LOOK;
    }

    pub fn schedule(&mut self) {
        let mut ahead = self.clone();
        ahead.gate_array.interrupt = false;
        ahead.run(self.time + self.look, StopAt::Interrupt, &mut Unseen);
        self.due = ahead.time;
        self.look = (self.look * 4).min(LONGEST_LOOK);
    }

    /// When the vertical sync next starts or ends, or the limit if that is sooner.
    pub fn next_vsync_edge(mut self, limit: Micros) -> Micros {
        self.run(limit, StopAt::VsyncEdge, &mut Unseen);
        self.time
    }

    pub fn catch_up(&mut self, now: Micros, beam: &mut impl Beam) {
        self.run(now, StopAt::Nothing, beam);
    }

    /// After a stop at an interrupt, only the time is right.
    #[inline(always)]
    fn run<B: Beam>(&mut self, until: Micros, stop_at: StopAt, beam: &mut B) {
        let (crtc, gate_array) = (&mut self.crtc, &mut self.gate_array);
        let was_in_vsync = crtc.vsync.is_some();
        while self.time < until {
            match stop_at {
                StopAt::Interrupt if gate_array.interrupt => return,
                StopAt::VsyncEdge if crtc.vsync.is_some() != was_in_vsync => return,
                _ => {}
            }
            let left = (until - self.time).0;
            if !B::DRAWS
                && let Some(length) = crtc.plain_line()
                && u64::from(length) <= left
            {
                if stop_at == StopAt::Interrupt && gate_array.about_to_interrupt() {
                    self.time += Micros(crtc.hsync_end().into());
                    return;
                }
                // Lines that only count are passed at once, and then one more in full.
                let quiet = (left / u64::from(length) - 1)
                    .min(crtc.calm_lines().into())
                    .min(gate_array.quiet_lines().into()) as u8;
                if quiet > 0 {
                    crtc.skip_lines(quiet);
                    gate_array.skip_lines(quiet);
                    self.time += Micros(length.into()) * quiet.into();
                }
                gate_array.latch_mode();
                gate_array.hsync_ended();
                if crtc.skip_line() {
                    gate_array.vsync_began();
                }
                self.time += Micros(length.into());
                continue;
            }
            let count = u64::from(crtc.steady_characters()).min(left) as u16;
            beam.characters(crtc, gate_array, count);
            let edges = crtc.advance(count);
            if let Some(length) = edges.monitor_sync_ended {
                gate_array.latch_mode();
                beam.hsync(length);
            }
            if edges.vsync_began {
                gate_array.vsync_began();
                beam.vsync();
            }
            if edges.hsync_ended {
                gate_array.hsync_ended();
            }
            self.time += Micros(count.into());
        }
    }

    /// A bit for each 16 KB bank that the beam may read before the CRTC is next written to.
    pub fn banks_shown(&self) -> u8 {
        let crtc = &self.crtc;
        [crtc.address, crtc.row_address, crtc.start_address()]
            .into_iter()
            // A frame is rarely over 2,048 characters, so it spans at most these two banks.
            .flat_map(|address| [address, address + 0x800])
            .fold(0, |banks, address| banks | 1 << (address >> 12 & 3))
    }
}

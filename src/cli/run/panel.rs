//! What the window shows of a program that stands still: its line and its variables.

use super::Media;
use super::driver::Driver;
use crate::console::Console;
use crate::cpc::Micros;
use crate::debug::Debugger;
use crate::drive::Machine;

#[derive(Default)]
pub(super) struct Panel {
    /// The machine's time and the checksum of its RAM, when it was last made.
    shown: Option<(Micros, u32)>,
}

impl Panel {
    /// After each turn of the window's loop.
    pub fn update(
        &mut self,
        console: &mut Console,
        driver: Option<&mut Box<dyn Driver>>,
        media: &Media,
        machine: &mut Machine,
    ) {
        let debugger = driver.and_then(|driver| driver.stopped_debugger());
        // The variables of our own games would give their secrets away.
        let is_wanted = debugger.is_some() || console.is_paused() && !media.are_games;
        let state = is_wanted.then(|| (machine.cpc.now(), crc32fast::hash(machine.cpc.ram())));
        if std::mem::replace(&mut self.shown, state) == state {
            return;
        }
        let mut rows = Vec::new();
        if let Some(debugger) = debugger {
            // What was drawn and kept for rewinding may now lie in the future.
            machine.cpc.show(false);
            console.start_afresh(machine);
            console.show_still(machine.cpc.still());
            rows = debugger.panel(machine);
        } else if is_wanted {
            let mut debugger = Debugger::new(media.sources.clone(), machine);
            if debugger.spot(machine).is_some() {
                rows = debugger.panel(machine);
            }
        }
        console.show_panel(rows);
    }
}

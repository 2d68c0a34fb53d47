//! The circuit board: which chips a port reaches, and how they are wired to each other.

use super::bus::Run;
use super::cassette::Cassette;
use super::fdc::Fdc;
use super::gate_array::{
    CONFIGURE_RAM, LOWER_ROM_OFF, MODE, RAM_CONFIGURATION, RESET_INTERRUPTS, SELECT_PEN,
    SET_COLOUR, SET_MODE_AND_ROMS, UPPER_ROM_OFF,
};
use super::keyboard::Keys;
use super::memory::{BLOCK, Memory};
use super::monitor::{Monitor, Scan};
use super::ppi::Ppi;
use super::printer::Printer;
use super::psg::Psg;
use super::sound::Sound;
use super::time::Micros;
use super::video::{Beam, Unseen, Video};
use super::watch::{Hit, Watch};
use crate::z80::flag;

// Ports are decoded by single address lines, so one OUT can reach several chips.
const A15: u16 = 1 << 15;
const A14: u16 = 1 << 14;
const A13: u16 = 1 << 13;
const A12: u16 = 1 << 12;
const A11: u16 = 1 << 11;
const A10: u16 = 1 << 10;
const A8: u16 = 1 << 8;
const A7: u16 = 1 << 7;

/// What a read gets when nothing answers.
pub(super) const OPEN_BUS: u8 = 0xFF;
/// PPI port B's fixed inputs: the Amstrad brand, 50 Hz, a printer that is ready.
const PORT_B_LINKS: u8 = 0x1E;
/// The expansion port's signal, which a disc interface pulls low.
const PORT_B_NO_EXPANSION: u8 = 0x20;
const PORT_C_MOTOR: u8 = 0x10;
const PORT_C_TAPE_OUT: u8 = 0x20;

// What the top two bits of PPI port C ask of the sound chip.
const PSG_READ: u8 = 1;
const PSG_WRITE: u8 = 2;
const PSG_SELECT: u8 = 3;

/// The chips that the processor reaches through ports, but for memory and video.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Peripherals {
    pub ppi: Ppi,
    pub psg: Psg,
    pub keys: Keys,
    pub fdc: Option<Fdc>,
    pub cassette: Cassette,
    pub printer: Printer,
}

impl Peripherals {
    pub fn control_cassette(&mut self, now: Micros) {
        let control = self.ppi.port_c();
        let (motor, level) = (control & PORT_C_MOTOR != 0, control & PORT_C_TAPE_OUT != 0);
        self.cassette.control(now, motor, level);
    }
}

/// Memory comes first, for the reason that its banks do.
#[derive(Clone)]
#[repr(C)]
pub(super) struct Board {
    pub memory: Memory,
    pub video: Video,
    pub chips: Peripherals,
    pub run: Run,
    // Observers, which have no effect on the rest.
    pub monitor: Option<Box<Monitor>>,
    pub sound: Option<Box<Sound>>,
    pub watch: Watch,
}

impl Board {
    pub fn catch_up_video(&mut self, now: Micros) {
        let ram = self.memory.base_ram();
        match &mut self.monitor {
            Some(monitor) => self.video.catch_up(now, &mut Scan { monitor, ram }),
            None => self.video.catch_up(now, &mut Unseen),
        }
    }

    pub fn catch_up_sound(&mut self, now: Micros) {
        if let Some(sound) = &mut self.sound {
            sound.catch_up(now, &self.chips.psg);
        }
    }

    /// Traps the writes that the observers need to hear of.
    pub fn set_traps(&mut self) {
        let banks = self.banks_drawn() | self.watch.banks();
        self.memory.set_traps(banks, self.watch.write);
    }

    /// A bit for each RAM bank that a picture is being made from.
    pub fn banks_drawn(&self) -> u8 {
        match self.monitor {
            Some(_) => self.video.banks_shown(),
            None => 0,
        }
    }

    /// Writes a byte, and tells the observers.
    pub fn write(&mut self, now: Micros, address: u16, value: u8) {
        let index = self.memory.write_target(address);
        let before = self.memory.ram()[index];
        if self.monitor.is_some() && before != value && index < BLOCK {
            self.catch_up_video(now);
        }
        self.memory.ram_mut()[index] = value;
        self.watch.written(index, before);
    }

    /// Returns whether an `RST` at this address ends the run.
    #[inline]
    pub fn restart(&mut self, address: u16) -> bool {
        let watched = self.watch.restarts.contains(&address);
        if watched {
            self.watch.hit = Some(Hit::Restart(address));
        }
        watched
    }

    /// Returns whether the run has to end: the next interrupt may have moved, or a guarded ROM
    /// may have come into view.
    #[inline(never)]
    pub fn output(&mut self, now: Micros, port: u16, value: u8) -> bool {
        let mut reschedule = self.watch.guards_roms;
        if port & A15 == 0 {
            if value >> 6 == CONFIGURE_RAM {
                self.memory
                    .repage(|paging| paging.ram_configuration = value & RAM_CONFIGURATION);
                self.watch.outside_touched |= self.memory.has_large_expansion();
            } else if port & A14 != 0 {
                reschedule |= self.write_gate_array(now, value);
            }
        }
        if port & A13 == 0 {
            self.memory.repage(|paging| paging.upper_rom_number = value);
        }
        if !port & (A14 | A12 | A11 | A10) != 0 {
            reschedule |= self.output_to_peripherals(now, port, value);
        }
        reschedule
    }

    #[inline(never)]
    fn output_to_peripherals(&mut self, now: Micros, port: u16, value: u8) -> bool {
        self.watch.outside_touched = true;
        if port & A12 == 0 {
            self.chips.printer.write(value);
        }
        if port & A11 == 0 {
            self.write_ppi(now, register(port), value);
        }
        if port & (A10 | A7) == 0
            && let Some(fdc) = &mut self.chips.fdc
        {
            match port & A8 {
                0 => fdc.set_motor(now, value & 1 != 0),
                _ => fdc.write(now, value),
            }
        }
        port & A14 == 0 && self.write_crtc(now, register(port), value)
    }

    #[inline(never)]
    pub fn input(&mut self, now: Micros, port: u16) -> u8 {
        let mut value = OPEN_BUS;
        if port & A14 == 0 {
            self.watch.outside_touched = true;
            self.catch_up_video(now);
            value &= match register(port) {
                2 => self.video.crtc.status().unwrap_or(OPEN_BUS),
                3 => self.video.crtc.read(),
                _ => OPEN_BUS,
            };
        }
        if port & A11 == 0 {
            value &= self.read_ppi(now, register(port));
        }
        if port & (A10 | A8 | A7) == A8
            && let Some(fdc) = &mut self.chips.fdc
        {
            if port & 1 == 0 {
                value &= fdc.status(now);
                self.watch.status_read(now, fdc.next_change());
            } else {
                value &= fdc.read(now);
                self.watch.outside_touched = true;
            }
        }
        value
    }

    #[inline]
    fn write_gate_array(&mut self, now: Micros, value: u8) -> bool {
        if value >> 6 == SET_MODE_AND_ROMS {
            self.memory.repage(|paging| {
                paging.lower_rom = value & LOWER_ROM_OFF == 0;
                paging.upper_rom = value & UPPER_ROM_OFF == 0;
            });
            if value & (RESET_INTERRUPTS | MODE) == self.video.gate_array.next_mode {
                return false;
            }
        }
        self.watch.outside_touched = true;
        match value >> 6 {
            SELECT_PEN => self.video.gate_array.select_pen(value),
            SET_COLOUR => self.set_colour(now, value & 0x1F),
            _ => {
                self.catch_up_video(now);
                self.video.gate_array.next_mode = value & MODE;
                if value & RESET_INTERRUPTS != 0 {
                    self.video.gate_array.reset_interrupts();
                    self.video.forget_schedule();
                    return true;
                }
            }
        }
        false
    }

    fn set_colour(&mut self, now: Micros, colour: u8) {
        let seen = self.monitor.is_some() && *self.video.gate_array.selected_colour() != colour;
        if seen {
            self.catch_up_video(now);
        }
        *self.video.gate_array.selected_colour() = colour;
        if seen && let Some(monitor) = &mut self.monitor {
            monitor.palette_changed(&self.video.gate_array);
        }
    }

    #[inline(never)]
    fn write_crtc(&mut self, now: Micros, register: usize, value: u8) -> bool {
        match register {
            0 => self.video.crtc.select(value),
            1 => {
                self.catch_up_video(now);
                if self.video.crtc.write(value) {
                    self.video.gate_array.vsync_began();
                    let ram = self.memory.base_ram();
                    if let Some(monitor) = &mut self.monitor {
                        Scan { monitor, ram }.vsync();
                    }
                }
                self.video.forget_schedule();
            }
            _ => {}
        }
        register == 1
    }

    fn write_ppi(&mut self, now: Micros, register: usize, value: u8) {
        self.chips.ppi.write(register, value);
        let (data, control) = (self.chips.ppi.port_a(OPEN_BUS), self.chips.ppi.port_c());
        match control >> 6 {
            PSG_SELECT => self.chips.psg.selected = data,
            PSG_WRITE => {
                self.catch_up_sound(now);
                self.chips.psg.write(data);
                if let Some(sound) = &mut self.sound {
                    sound.register_written(&self.chips.psg);
                }
            }
            _ => {}
        }
        self.chips.control_cassette(now);
    }

    fn read_ppi(&mut self, now: Micros, register: usize) -> u8 {
        // While the tape stands still, the vertical sync is all that changes on port B.
        if register == 1 && !self.chips.cassette.motor() {
            self.watch.vsync_read = true;
            self.watch.count_read();
        } else {
            self.watch.outside_touched = true;
        }
        let control = self.chips.ppi.port_c();
        match register {
            0 => self.chips.ppi.port_a(match control >> 6 {
                PSG_READ => self.chips.psg.read(self.chips.keys.line(control)),
                _ => OPEN_BUS,
            }),
            1 => {
                self.catch_up_video(now);
                let vsync = u8::from(self.video.crtc.vsync.is_some());
                let tape = u8::from(self.chips.cassette.level(now)) << 7;
                let expansion = flag(PORT_B_NO_EXPANSION, self.chips.fdc.is_none());
                self.chips
                    .ppi
                    .port_b(tape | expansion | PORT_B_LINKS | vsync)
            }
            2 => control,
            _ => OPEN_BUS,
        }
    }
}

/// Address lines 8 and 9 choose among a chip's registers.
fn register(port: u16) -> usize {
    usize::from(port >> 8 & 3)
}

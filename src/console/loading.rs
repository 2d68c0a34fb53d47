//! Telling when the machine is loading from disc, so that the wait can be cut short. The motor alone
//! does not say so: it runs on for some seconds after a file, and many games never switch it off.

use crate::drive::{Activity, Machine};

// In frames.
/// The disc ROM gives a motor a second to come up to speed.
const SPIN_UP: u32 = 55;
/// A loader asks for its next sector within this time.
const BETWEEN_SECTORS: u32 = 5;
const LONGEST_SET_UP: u32 = 500;
/// Each look at whether a program waits for a key runs a copy of the machine.
const BETWEEN_LOOKS: u32 = 10;

/// How much of loading from disc is run as fast as the host can.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum FastDisc {
    #[default]
    Off,
    Drive,
    /// Also what a program does next, until it waits for a key. That suits only a program which is
    /// known to show nothing worth watching before then.
    DriveAndSetUp,
}

pub(super) struct Loading {
    extent: FastDisc,
    motor_was_on: bool,
    /// For how many more frames the drive counts as busy, and the program as setting itself up.
    drive: u32,
    set_up: u32,
}

impl Loading {
    /// A motor that is on has just loaded something.
    pub fn new(extent: FastDisc, machine: &Machine) -> Self {
        let mut loading = Self {
            extent,
            motor_was_on: machine.cpc.disc_motor(),
            drive: 0,
            set_up: 0,
        };
        if loading.motor_was_on {
            loading.expect_set_up();
        }
        loading
    }

    fn expect_set_up(&mut self) {
        if self.extent == FastDisc::DriveAndSetUp {
            self.set_up = LONGEST_SET_UP;
        }
    }

    pub fn frame_ended(&mut self, machine: &Machine) {
        let motor = machine.cpc.disc_motor();
        self.drive = if !motor || self.extent == FastDisc::Off {
            0
        } else if machine.cpc.is_disc_working() {
            BETWEEN_SECTORS
        } else if !self.motor_was_on {
            SPIN_UP
        } else {
            self.drive.saturating_sub(1)
        };
        self.motor_was_on = motor;

        self.set_up = self.set_up.saturating_sub(1);
        if self.drive > 0 {
            self.expect_set_up();
        } else if self.set_up % BETWEEN_LOOKS == 1 && awaits_key(machine) {
            self.set_up = 0;
        }
    }

    /// A program that plays music while it loads, as demos do, is left at its own pace.
    pub fn wants_speed(&self, machine: &Machine) -> bool {
        (self.drive > 0 || self.set_up > 0) && machine.cpc.is_silent()
    }
}

fn awaits_key(machine: &Machine) -> bool {
    machine.activity() != Activity::Running || machine.is_polling()
}

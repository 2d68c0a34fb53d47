//! The flags that `run` and `play` share.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::cli::destination;
use crate::cli::files::{self, Output};
use crate::cli::machine::MachineArgs;
use crate::console::{self, FastDisc, JoystickKeys, KeyMode, Look};
use crate::cpc::{CrtcType, Tube};
use crate::games;
use crate::media::kind::FileKind;

const DEFAULT_TIMEOUT: f64 = 600.0;

const MEDIA: &str = "Discs, tapes and recordings";
const STUDY: &str = "Studying a program";
const WINDOW: &str = "The window";

#[derive(clap::Args)]
pub(in crate::cli) struct Options {
    #[command(flatten)]
    pub(super) machine: MachineArgs,
    /// The type of video chip [default: 1, or a snapshot's own]
    #[arg(long, value_name = "TYPE")]
    pub(super) crtc: Option<CrtcType>,
    /// The monitor, in the window and in screenshots
    #[arg(long, value_name = "KIND", default_value = "colour")]
    pub monitor: Tube,
    /// No window and no sound, as fast as possible
    #[arg(long)]
    pub headless: bool,
    /// Obey the commands in this file, or in standard input for '-', and then end
    #[arg(long, value_name = "FILE")]
    pub(super) script: Option<PathBuf>,
    /// Fail after this much emulated time [default: 600 if headless with no script]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<f64>,
    /// Draw every frame even when headless, to measure what that costs
    #[arg(long, hide = true)]
    pub(super) draw: bool,

    /// Save changes back to the disc image [default in a window]
    #[arg(long, conflicts_with = "read_only", help_heading = MEDIA)]
    pub(super) write: bool,
    /// Save no changes to the disc image [default when headless]
    #[arg(long, help_heading = MEDIA)]
    pub(super) read_only: bool,
    /// Open the discs' write-protect tabs, so that the CPC cannot change them
    #[arg(long, help_heading = MEDIA)]
    pub(super) write_protect: bool,
    /// A disc for the second drive
    #[arg(long, value_name = "DISC", help_heading = MEDIA)]
    pub(super) drive_b: Option<PathBuf>,
    /// Keep what the CPC saves to tape, as a .cdt or a .wav [default in a window: a new .cdt]
    #[arg(long, value_name = "FILE", help_heading = MEDIA)]
    pub(super) tape_out: Option<PathBuf>,
    /// Record the sound, as 16-bit stereo at 44.1 kHz
    #[arg(long, value_name = "OUT", help_heading = MEDIA)]
    pub(super) wav: Option<PathBuf>,
    /// Write a .sna snapshot when the run ends
    #[arg(long, value_name = "FILE", help_heading = MEDIA)]
    pub(super) save_state: Option<PathBuf>,

    /// When the run ends, print the emulated time that each BASIC line took
    #[arg(long, help_heading = STUDY)]
    pub(super) profile: bool,
    /// Show each BASIC line as it runs, on standard error
    #[arg(long, help_heading = STUDY)]
    pub(super) trace: bool,
    /// Trace these lines alone, as in 100-250,900 or 1000-
    #[arg(long, value_name = "LINES", value_delimiter = ',', value_parser = lines, allow_hyphen_values = true,
        help_heading = STUDY)]
    pub(super) trace_lines: Vec<RangeInclusive<u16>>,
    /// Trace, and show each value that is assigned
    #[arg(long, help_heading = STUDY)]
    pub(super) trace_values: bool,
    /// When the window closes, write the game played in it as a test. Implies --read-only
    #[arg(long, value_name = "FILE.test", help_heading = STUDY,
        conflicts_with_all = ["headless", "script", "write", "write_protect", "drive_b", "crtc"])]
    pub(super) record: Option<PathBuf>,

    /// Darken the gaps between the picture's lines
    #[arg(long, help_heading = WINDOW)]
    scanlines: bool,
    /// Press the CPC's key in the same place, not the one with the same character
    #[arg(long, help_heading = WINDOW)]
    positional: bool,
    /// Make the cursor keys the joystick, with Ctrl and Page Down to fire
    #[arg(long, help_heading = WINDOW)]
    joystick: bool,
    /// Other keys for it: up, down, left, right, fire and perhaps fire 2, as in w,s,a,d,space
    #[arg(long, value_name = "KEYS", help_heading = WINDOW)]
    joystick_keys: Option<JoystickKeys>,
    /// Play tapes in real time
    #[arg(long, help_heading = WINDOW)]
    slow_tape: bool,
    /// Read and write discs at the drive's real pace
    #[arg(long, help_heading = WINDOW)]
    slow_disc: bool,
    /// Use no sound device
    #[arg(long, help_heading = WINDOW)]
    pub(super) mute: bool,
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|it: &f64| it.is_finite() && *it > 0.0);
    seconds.ok_or("a number of seconds above 0 is wanted")
}

/// As `LIST` takes them.
fn lines(text: &str) -> Result<RangeInclusive<u16>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let number = |text: &str, open: u16| match text.trim() {
        "" => Some(open),
        digits => digits.parse().ok(),
    };
    let range = number(first, 0)
        .zip(number(last, u16::MAX))
        .filter(|_| !text.is_empty());
    let range = range
        .map(|(first, last)| first..=last)
        .filter(|range| !range.is_empty());
    range.ok_or("a line's number is wanted, or a range such as 100-250")
}

impl Options {
    pub(super) fn saves_discs(&self) -> bool {
        self.write || !(self.read_only || self.headless || self.record.is_some())
    }

    /// In emulated seconds.
    pub(super) fn time_limit(&self, has_driver: bool) -> Option<f64> {
        let waits_for_end = self.headless && !has_driver;
        self.timeout.or(waits_for_end.then_some(DEFAULT_TIMEOUT))
    }

    pub(super) fn console(&self, has_games: bool) -> console::Options {
        let usual = if has_games {
            games::console_options()
        } else {
            console::Options::fast_loading()
        };
        console::Options {
            look: Look {
                tube: self.monitor,
                scanlines: self.scanlines,
            },
            keys: KeyMode {
                positional: self.positional,
                joystick: self.joystick || self.joystick_keys.is_some(),
                joystick_keys: self.joystick_keys.unwrap_or_default(),
                ..usual.keys
            },
            fast_tape: !self.slow_tape,
            fast_disc: if self.slow_disc {
                FastDisc::Off
            } else {
                usual.fast_disc
            },
            mouse: usual.mouse,
        }
    }

    /// A snapshot may be saved over the one that was resumed. No other input may be written over,
    /// and an output that cannot be written is better found now than after the run.
    pub fn refuse_to_overwrite(&self, media: &[PathBuf]) -> Result<()> {
        let inputs = || media.iter().chain(&self.drive_b).chain(&self.script);
        let tape = self
            .tape_out
            .as_deref()
            .map(files::tape_kind)
            .unwrap_or(FileKind::Cdt);
        let outputs = [
            (&self.wav, Output::Signed(FileKind::Wav)),
            (&self.tape_out, Output::Signed(tape)),
            (&self.record, Output::Text),
        ];
        for (output, kind) in outputs {
            output
                .iter()
                .try_for_each(|path| destination::check_for(kind, path, inputs()))?;
        }
        if let Some(path) = self.record.as_ref().filter(|it| it.exists()) {
            let name = path.display();
            ensure!(
                files::extension(path) == "test",
                "{name} exists, and is no .test file"
            );
        }
        if let Some(state) = &self.save_state {
            let others = inputs().filter(|it| files::extension(it) != "sna");
            destination::check_for(Output::Signed(FileKind::Snapshot), state, others)?;
        }
        media
            .iter()
            .zip(self.drive_b.iter().cycle())
            .filter(|_| self.saves_discs())
            .try_for_each(|(a, b)| files::ensure_distinct(a, b))
    }
}

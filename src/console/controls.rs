//! The function keys, and what each does.

use super::{Console, HostKey};
use crate::drive::Machine;

/// What the console asks its host to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Request {
    SaveState,
    LoadState,
    Screenshot,
    /// Starts or stops.
    RecordGif,
    NextDisc,
    /// To be answered with the clipboard's text.
    Paste,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Control {
    Help,
    Pause,
    Turbo,
    Rewind,
    Joystick,
    Reset,
    Monitor,
    Scanlines,
    Mute,
    RewindTape,
    Positional,
    Host(Request),
}

type Described = (Control, &'static str);

/// What each of F1 to F12 does alone, and with Shift.
#[rustfmt::skip]
pub(super) const CONTROLS: [(Described, Option<Described>); 12] = [
    ((Control::Help, "This list"), Some((Control::Monitor, "Colour, green or grey"))),
    ((Control::Pause, "Pause"), Some((Control::Scanlines, "Scanlines"))),
    ((Control::Turbo, "Turbo"), Some((Control::Mute, "Sound off or on"))),
    ((Control::Rewind, "Rewind, while held"), None),
    ((Control::Host(Request::SaveState), "Save the state"), None),
    ((Control::Host(Request::LoadState), "Load the state"), None),
    ((Control::Host(Request::Screenshot), "Screenshot (PNG)"), None),
    ((Control::Host(Request::RecordGif), "Start or stop a GIF"), None),
    ((Control::Host(Request::Paste), "Paste text"), None),
    ((Control::Host(Request::NextDisc), "Next disc"), Some((Control::RewindTape, "Tape to its start"))),
    ((Control::Joystick, "Joystick on or off"), Some((Control::Positional, "Keys by position"))),
    ((Control::Reset, "Reset"), None),
];

pub(super) fn control_of(key: HostKey, shift: bool) -> Option<Control> {
    let HostKey::Function(number) = key else {
        return None;
    };
    let &(plain, shifted) = CONTROLS.get(usize::from(number).checked_sub(1)?)?;
    Some(shifted.filter(|_| shift).unwrap_or(plain).0)
}

impl Console {
    /// What a function key does, or a button that stands for one.
    pub fn obey(&mut self, control: Control, machine: &mut Machine) -> Option<Request> {
        let (look, keys) = (&mut self.options.look, &mut self.keyboard.mode);
        match control {
            Control::Host(request) => return Some(request),
            Control::Help => self.overlay.help ^= true,
            Control::Pause => self.paused ^= true,
            Control::Turbo => self.turbo ^= true,
            // The keyboard knows for how long it is held.
            Control::Rewind => {}
            Control::Monitor => look.tube = look.tube.next(),
            Control::Scanlines => look.scanlines ^= true,
            Control::Mute => {
                self.muted ^= true;
                self.say(if self.muted { "Sound off" } else { "Sound on" });
            }
            Control::Positional => {
                keys.positional ^= true;
                let by = if keys.positional {
                    "position"
                } else {
                    "character"
                };
                self.say(format!("Keys by {by}"));
                self.keyboard.let_go();
            }
            Control::Joystick => {
                keys.joystick ^= true;
                let state = keys.joystick.then(|| keys.joystick_keys.describe());
                self.say(format!("Joystick: {}", state.as_deref().unwrap_or("off")));
                self.keyboard.let_go();
            }
            Control::RewindTape => {
                machine.cpc.cassette_mut().rewind();
                self.history.mark_unrepeatable();
                self.say("The tape is at its start");
            }
            Control::Reset => {
                machine.reset();
                self.keyboard.typist.forget_queue();
                self.history.mark_unrepeatable();
            }
        }
        None
    }
}

//! A machine with a person at it, and no host: keys, rewind, pacing, and the picture with its overlay.
//!
//! The host holds the loop. It hands over what has happened with [`Console::take`], lets time pass
//! with [`Console::run`], and asks for [`Console::picture`] when it wants to draw. Nothing here
//! blocks, sleeps or reads a clock: a time is any [`Duration`] that grows as real time does. What
//! needs a file or the clipboard comes back as a [`Request`].

mod canvas;
mod controls;
mod disc_set;
mod history;
mod host_key;
mod joystick;
mod keyboard;
mod loading;
mod overlay;
mod pace;
#[cfg(test)]
pub(crate) mod tests;
mod typist;

use core::time::Duration;
use std::collections::VecDeque;

pub(crate) use canvas::{Canvas, Look};
pub(crate) use controls::{Control, Request};
pub(crate) use disc_set::{DiscSet, Slot};
use history::History;
pub(crate) use host_key::{HostKey, KeyEvent, Side};
pub(crate) use joystick::JoystickKeys;
pub(crate) use keyboard::KeyMode;
use keyboard::Keyboard;
pub(crate) use loading::FastDisc;
use loading::Loading;
use overlay::Overlay;
use pace::Pace;

use crate::cpc::{Keys, Picture};
use crate::drive::{Machine, Task};

/// The keys that do what a click on this pixel of the picture means.
pub(crate) type Mouse = fn(&Machine, usize, usize) -> Vec<Keys>;

#[derive(Clone, Copy, Default)]
pub(crate) struct Options {
    pub look: Look,
    pub keys: KeyMode,
    /// Whether a moving tape makes the machine run as fast as it can.
    pub fast_tape: bool,
    pub fast_disc: FastDisc,
    /// Without one, clicks do nothing.
    pub mouse: Option<Mouse>,
}

impl Options {
    /// What suits any program.
    pub fn fast_loading() -> Self {
        Self {
            fast_tape: true,
            fast_disc: FastDisc::Drive,
            ..Self::default()
        }
    }
}

/// What the person has done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Key(KeyEvent),
    /// On this pixel of the picture.
    Click(usize, usize),
    Paste(String),
}

/// Why [`Console::run`] has returned.
pub(crate) enum Turn<Stop> {
    /// No frame is due yet, or the machine is paused or being rewound.
    Idle,
    /// A frame has ended. It has this sound, if the machine is being listened to.
    Frame(Vec<[i16; 2]>),
    /// The task has stopped. The next call goes on with the same frame.
    Stopped(Stop),
}

impl<Stop> Turn<Stop> {
    pub fn map<Other>(self, change: impl FnOnce(Stop) -> Other) -> Turn<Other> {
        match self {
            Self::Idle => Turn::Idle,
            Self::Frame(samples) => Turn::Frame(samples),
            Self::Stopped(stop) => Turn::Stopped(change(stop)),
        }
    }
}

pub(crate) struct Console {
    options: Options,
    overlay: Overlay,
    keyboard: Keyboard,
    pace: Pace,
    history: History,
    loading: Loading,
    /// The machine's latest picture, and the same with the overlay on it.
    picture: Picture,
    composed: Picture,
    /// Places in the picture that are waiting to be turned into keys.
    clicks: VecDeque<(usize, usize)>,
    /// The keys that the person holds down. A script may hold others.
    held: Keys,
    /// Whether a frame has begun, with its keys set, and has not ended.
    is_in_frame: bool,
    paused: bool,
    turbo: bool,
    muted: bool,
    skips_pictures: bool,
}

impl Console {
    pub fn new(options: Options, machine: &Machine) -> Self {
        Self {
            options,
            overlay: Overlay::default(),
            keyboard: Keyboard::new(options.keys),
            pace: Pace::new(),
            history: History::new(machine),
            loading: Loading::new(options.fast_disc, machine),
            picture: Picture::black(),
            composed: Picture::black(),
            clicks: VecDeque::new(),
            held: Keys::NONE,
            is_in_frame: false,
            paused: false,
            turbo: false,
            muted: false,
            skips_pictures: false,
        }
    }

    /// Makes a machine that hurries draw only the pictures that are asked for, which is faster. That
    /// does not suit a host that films every frame.
    pub fn skipping_pictures(mut self) -> Self {
        self.skips_pictures = true;
        self
    }

    pub fn look(&self) -> Look {
        self.options.look
    }

    /// Whether keys are wanted by their place on the keyboard.
    pub fn is_positional(&self) -> bool {
        self.keyboard.mode.positional
    }

    /// Shows a message for a moment.
    pub fn say(&mut self, message: impl Into<String>) {
        self.overlay.say(message.into());
    }

    /// Shows these lines at the foot of the picture, until it is given others or none.
    pub fn show_panel(&mut self, lines: Vec<String>) {
        self.overlay.panel = lines;
    }

    /// Shows this in place of the machine's picture, until the machine has drawn a new one.
    pub fn show_still(&mut self, picture: Picture) {
        self.picture = picture;
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub fn show_recording(&mut self, recording: bool) {
        self.overlay.recording = recording;
    }

    /// The machine has been changed by other means than its keys, so its past is of no more use.
    pub fn start_afresh(&mut self, machine: &Machine) {
        self.history.restart(machine);
        self.loading = Loading::new(self.options.fast_disc, machine);
        self.picture = machine.cpc.photograph();
    }

    /// Each change of the key matrix since the person came, as the number of frames since power-on
    /// and the keys that are down from then on. What has been rewound is left out. There is none if
    /// keys alone would not replay the session.
    pub fn key_changes(&self) -> Option<&[(u64, Keys)]> {
        self.history.key_changes()
    }

    /// Makes frames this many times as long as they truly are, to keep in step with a sound device.
    pub fn stretch_frames(&mut self, stretch: f64) {
        self.pace.stretch = stretch;
    }

    /// Whether the sound is to be played: not when it is switched off, or the machine hurries.
    pub fn is_audible(&self, machine: &Machine) -> bool {
        !self.muted && !self.hurries(machine)
    }

    /// How long the host may rest before the next [`run`](Self::run), having shown the picture and
    /// looked for events. With `None` there is no time even for those.
    pub fn rest(&self, now: Duration, machine: &Machine) -> Option<Duration> {
        let left = self.pace.time_left(now);
        let is_busy = self.is_in_frame || self.hurries(machine) && !left.is_zero();
        (!is_busy).then_some(left)
    }

    /// Lets a task run the machine for a frame at most, if one is due. A host that draws at a rate
    /// of its own calls it until it is [`Turn::Idle`], or until it has no more time to spare.
    pub fn run<T: Task>(
        &mut self,
        now: Duration,
        machine: &mut Machine,
        task: &mut T,
    ) -> Turn<T::Stop> {
        if !self.is_in_frame && !self.begin_frame(now, machine) {
            return Turn::Idle;
        }
        let stop = task.advance(machine);
        self.is_in_frame = stop.is_some();
        match stop {
            Some(stop) => Turn::Stopped(stop),
            None => {
                self.loading.frame_ended(machine);
                Turn::Frame(machine.cpc.take_samples())
            }
        }
    }

    /// Returns whether the machine is to run now. If so, its keys are set.
    fn begin_frame(&mut self, now: Duration, machine: &mut Machine) -> bool {
        let hurries = self.hurries(machine);
        if !self.pace.tick(now, hurries) && !hurries {
            return false;
        }
        if self.keyboard.rewinds() {
            self.history.step_back(machine);
            self.loading = Loading::new(self.options.fast_disc, machine);
            self.picture = machine.cpc.photograph();
            self.held = machine.cpc.keys();
        }
        if !self.lets_run() {
            return false;
        }
        self.hold_keys(machine);
        self.history.note(machine);
        machine.cpc.show(!(hurries && self.skips_pictures));
        true
    }

    fn lets_run(&self) -> bool {
        !self.paused && !self.keyboard.rewinds()
    }

    /// A key that is held would repeat wildly at speed, so that takes real time.
    fn hurries(&self, machine: &Machine) -> bool {
        let deck = machine.cpc.cassette();
        let winds = self.options.fast_tape && (deck.is_playing() || deck.is_recording());
        let typist = &self.keyboard.typist;
        let wants_speed = self.turbo || winds || self.loading.wants_speed(machine);
        self.lets_run() && (typist.is_behind() || wants_speed && !typist.is_held())
    }

    fn hold_keys(&mut self, machine: &mut Machine) {
        let typist = &mut self.keyboard.typist;
        // What a click means depends on what the keys before it do.
        if let Some(mouse) = self.options.mouse
            && typist.is_idle()
            && let Some((x, y)) = self.clicks.pop_front()
        {
            for keys in mouse(machine, x, y) {
                typist.tap(keys);
            }
        }
        let others = machine.cpc.keys().without(self.held);
        self.held = typist.next_frame(machine.activity());
        machine.cpc.hold(others.union(self.held));
    }

    /// What the machine showed in the latest [`picture`](Self::picture), without the overlay.
    pub fn bare_picture(&self) -> &Picture {
        &self.picture
    }

    /// What the machine shows now, for a host that has lamps and messages of its own.
    pub fn latest_picture(&mut self, machine: &Machine) -> &Picture {
        match machine.cpc.picture() {
            Some((1.., picture)) => self.picture.copy_from(picture),
            None if self.skips_pictures => self.picture = machine.cpc.photograph(),
            _ => {}
        }
        &self.picture
    }

    /// What the person is to see now.
    pub fn picture(&mut self, now: Duration, machine: &Machine) -> &Picture {
        self.latest_picture(machine);
        let states = [
            (self.keyboard.rewinds(), "rewind"),
            (self.paused, "paused"),
            (self.turbo, "turbo"),
        ];
        let state = states.into_iter().find_map(|(is, name)| is.then_some(name));
        self.composed.copy_from(&self.picture);
        self.overlay
            .draw(&mut self.composed, now, &machine.cpc, state);
        if self.overlay.help {
            overlay::draw_help(&mut self.composed, &self.keyboard.mode.joystick_keys);
        }
        &self.composed
    }

    pub fn take(&mut self, event: Event, machine: &mut Machine) -> Option<Request> {
        match event {
            Event::Key(event) => {
                let control = self.keyboard.take(event, &machine.layout)?;
                return self.obey(control, machine);
            }
            Event::Click(x, y) if self.options.mouse.is_some() && self.lets_run() => {
                self.clicks.push_back((x, y));
            }
            Event::Click(..) => {}
            Event::Paste(text) => match self.paste(&text, machine) {
                Ok(()) => self.say("Pasting. Esc stops it"),
                Err(fault) => self.say(format!("Nothing was pasted: {fault}")),
            },
        }
        None
    }

    /// Types all of a text, or says why none of it can be.
    pub fn paste(&mut self, text: &str, machine: &Machine) -> Result<(), String> {
        self.keyboard.paste(text, &machine.layout)
    }
}

//! A [`Console`] in a window: minifb, the sound device, the clipboard and the clock, and the loop
//! that joins them.

mod keys;
mod rescue;
mod speaker;
mod surface;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11;

use std::time::{Duration, Instant};

use keys::Input;
pub(crate) use rescue::Rescue;
use speaker::Speaker;
use surface::Surface;

use crate::console::{Canvas, Console, Event, Request};
use crate::drive::Machine;

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct WindowError(String);

/// What runs in a window: a machine, its console, and the files that they write.
pub(crate) trait Application: Rescue {
    fn parts(&mut self) -> (&mut Console, &mut Machine);

    /// Calls [`Console::run`], and sees to what that returns. Gives the sound, if a frame has run.
    fn run(&mut self, now: Duration, has_speaker: bool) -> Vec<[i16; 2]>;

    fn obey(&mut self, request: Request);

    /// The window has been closed.
    fn close(&mut self);

    fn is_over(&self) -> bool;
}

pub(crate) struct Window {
    surface: Surface,
    canvas: Canvas,
    speaker: Option<Speaker>,
    opened: Instant,
}

impl Window {
    pub fn open(title: &str) -> Result<Self, WindowError> {
        Ok(Self {
            surface: Surface::open(title, Canvas::NATURAL_SIZE)?,
            canvas: Canvas::default(),
            speaker: None,
            opened: Instant::now(),
        })
    }

    /// Returns whether the host has a sound device.
    pub fn open_speaker(&mut self) -> bool {
        self.speaker = Speaker::open();
        self.speaker.is_some()
    }

    pub fn close(self) {
        // To close it a second time would be an error, at which Xlib ends the process.
        if self.surface.is_gone() {
            std::mem::forget(self);
        }
    }

    /// Runs an application until it is over, or until its owner has had enough.
    pub fn run<G: Application>(
        &mut self,
        mut application: Box<G>,
        mut stops: impl FnMut() -> bool,
    ) -> Box<G> {
        while !application.is_over() && !stops() {
            let mut now = self.opened.elapsed();
            let (console, machine) = application.parts();
            if let Some(rest) = console.rest(now, machine) {
                application = self.show_and_listen(application, now, now + rest);
                now = self.opened.elapsed();
                if application.is_over() {
                    break;
                }
            }
            let samples = application.run(now, self.speaker.is_some());
            let (console, machine) = application.parts();
            if let Some(speaker) = &self.speaker
                && console.is_audible(machine)
            {
                speaker.play(&samples);
            }
        }
        application
    }

    /// Shows the picture, sleeps until `waking`, and hands on what has happened.
    fn show_and_listen<G: Application>(
        &mut self,
        mut application: Box<G>,
        now: Duration,
        waking: Duration,
    ) -> Box<G> {
        let (console, machine) = application.parts();
        let (size, look, positional) =
            (self.surface.size(), console.look(), console.is_positional());
        let changed = self.canvas.paint(console.picture(now, machine), size, look);
        console.stretch_frames(self.speaker.as_mut().map_or(1.0, Speaker::stretch));
        let (mut application, inputs) = rescue::during(application, || {
            self.surface.show(self.canvas.pixels(), size, changed);
            std::thread::sleep(waking.saturating_sub(self.opened.elapsed()));
            self.surface.poll(positional)
        });
        for input in inputs {
            self.hand_on(input, &mut *application);
        }
        application
    }

    fn hand_on(&self, input: Input, application: &mut impl Application) {
        let event = match input {
            Input::Closed => return application.close(),
            Input::Key(event) => Event::Key(event),
            Input::Click(x, y) => match self.canvas.place_in_picture(x, y) {
                Some((x, y)) => Event::Click(x, y),
                None => return,
            },
        };
        let (console, machine) = application.parts();
        match console.take(event, machine) {
            Some(Request::Paste) => match clipboard_text() {
                Some(text) => drop(console.take(Event::Paste(text), machine)),
                None => console.say("The clipboard holds no text"),
            },
            Some(request) => application.obey(request),
            None => {}
        }
    }
}

fn clipboard_text() -> Option<String> {
    arboard::Clipboard::new().ok()?.get_text().ok()
}

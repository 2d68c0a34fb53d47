//! A run in a window: what the function keys ask for, and what the terminal is told.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use super::capture::Gif;
use super::outputs::saved;
use super::panel::Panel;
use super::session::{Halt, Session};
use super::{Driver, Options, Watcher, media, saving};
use crate::cli::{files, output, signals};
use crate::console::{Console, Control, Request, Turn};
use crate::cpc::Micros;
use crate::drive::{FreeRun, Machine};
use crate::host::desktop::{Application, Rescue, Window};

/// A window, with the settings that have been made in it. Under `--watch` it outlives each run.
pub(super) struct OpenWindow {
    window: Window,
    console: Console,
}

impl OpenWindow {
    pub fn open(options: &Options, session: &Session) -> Result<Self> {
        let (media, machine) = (&session.media, &session.machine);
        let title = format!("{} - CPC {} - gavial", media.stem(), machine.model());
        // With no file in the machine, new files are named after gavial itself.
        let mut window = Window::open(title.trim_start_matches("gavial - ")).map_err(|why| {
            anyhow!("cannot open a window: {why}. To run without one, use --headless")
        })?;
        if !options.mute && !window.open_speaker() {
            output::note("there is no sound device, so the machine is silent");
        }
        let mut console = Console::new(options.console(media.are_games), machine);
        console.say("F1 lists the function keys");
        Ok(Self { window, console })
    }

    pub fn reused_for(mut self, session: &Session) -> Self {
        self.console.start_afresh(&session.machine);
        self
    }

    /// Shows a session until it ends, and finishes it. If that is because the watched files have
    /// been saved, it returns what they hold now, and itself.
    pub fn show(
        self,
        session: Session,
        driver: Option<Box<dyn Driver>>,
        mut watcher: Option<&mut Watcher>,
    ) -> Result<Option<(media::Media, Self)>> {
        let Self {
            mut window,
            console,
        } = self;
        let run = Box::new(WindowRun {
            prompts_seen: session.machine.observer.prompts,
            reset_seen: None,
            session,
            console,
            driver,
            panel: Panel::default(),
            is_watched: watcher.is_some(),
            outcome: None,
        });
        let mut changed = None;
        let run = window.run(run, || {
            changed = watcher.as_mut().and_then(|watcher| watcher.poll());
            changed.is_some() || signals::has_come()
        });
        let (finished, console) = run.finish();
        let Some(media) = changed else {
            window.close();
            return finished.map(|()| None);
        };
        finished.map(|()| Some((media, Self { window, console })))
    }
}

struct WindowRun {
    session: Session,
    console: Console,
    driver: Option<Box<dyn Driver>>,
    panel: Panel,
    is_watched: bool,
    /// How often BASIC had been at its prompt at the last look, and when it was last reset.
    prompts_seen: u64,
    reset_seen: Option<Micros>,
    /// How the run has ended.
    outcome: Option<Result<()>>,
}

impl WindowRun {
    fn finish(mut self) -> (Result<()>, Console) {
        let outcome = self.outcome.unwrap_or(Ok(()));
        self.console.show_recording(false);
        self.console.show_panel(Vec::new());
        let finished = self.session.finish(outcome, Some(&self.console));
        (finished, self.console)
    }

    /// Under `--watch`, a failure is told, and the window stays open for the next save.
    fn work_ended(&mut self, outcome: Result<()>) {
        if self.is_watched && self.driver.take().is_some() {
            self.session.remove_time_limit();
            output::finish(outcome);
        } else {
            self.outcome = Some(outcome);
        }
    }

    fn frame_ended(&mut self, samples: &[[i16; 2]]) {
        match self.session.frame_ended(samples) {
            Ok(()) | Err(Halt::Signal) => {}
            Err(Halt::Failed(error)) => self.outcome = Some(Err(error)),
            Err(halt) => self.work_ended(Err(self.session.explain(halt, self.driver.as_deref()))),
        }
        if let Err(error) = self.session.outputs.keep_up(&self.session.machine) {
            self.warn(&error);
        }
        self.tell_of_failure();
    }

    /// A reset wipes the screen, and an editor can take its user to the place of an error.
    fn tell_of_failure(&mut self) {
        let (media, machine) = (&self.session.media, &self.session.machine);
        let prompts = machine.observer.prompts;
        let is_new = std::mem::replace(&mut self.prompts_seen, prompts) < prompts;
        let (place, what) = match (machine.unasked_reset(), machine.error()) {
            (Some(reset), _) if self.reset_seen < Some(reset.time) => {
                self.reset_seen = Some(reset.time);
                (media.place_of_reset(reset), reset.to_string())
            }
            (_, Some(error)) if is_new && self.is_watched && error.line.is_some() => {
                (media.place_of(machine, error.line), error.to_string())
            }
            _ => return,
        };
        let error = anyhow!("{place}: {what}");
        output::error(&error);
        self.console.say(error.to_string());
    }

    /// With someone at the window, a failure is told and the machine goes on.
    fn warn(&mut self, error: &anyhow::Error) {
        output::warn(format_args!("{error:#}"));
        self.console.say(format!("{error:#}"));
        self.console
            .show_recording(self.session.outputs.gif.is_some());
    }

    /// Returns what to say in the window.
    fn answer(&mut self, request: Request) -> Result<String> {
        let (console, outputs) = (&mut self.console, &mut self.session.outputs);
        let (machine, stem) = (&mut self.session.machine, self.session.media.stem());
        let state = PathBuf::from(format!("{}-state.sna", stem.trim_end_matches("-state")));
        let (picture, tube) = (console.bare_picture(), console.look().tube);
        Ok(match request {
            Request::SaveState => {
                files::write(&state, &machine.snapshot().to_bytes())?;
                saved(&state)
            }
            Request::LoadState => {
                let opened = files::open(&state)?.snapshot;
                let (_, snapshot) =
                    opened.with_context(|| format!("{} is no snapshot", state.display()))?;
                let resumed = machine.resumed(&snapshot);
                *machine = resumed.with_context(|| state.display().to_string())?;
                console.start_afresh(machine);
                format!("Loaded {}", state.display())
            }
            Request::Screenshot => {
                let image = picture.to_image(tube);
                let write = |path: &Path| files::write_png(path, &image);
                saved(&saving::write_new(&stem, "png", write)?)
            }
            Request::RecordGif => match outputs.gif.take() {
                Some(gif) => saved(&gif.finish()?),
                None => {
                    let gif = outputs.gif.insert(Gif::create(&stem, picture, tube)?);
                    format!("Recording {}", gif.path.display())
                }
            },
            Request::NextDisc => {
                let name = outputs.discs.change(machine)?;
                console.start_afresh(machine);
                format!("Drive A: {name}")
            }
            Request::Paste => unreachable!("the window has the clipboard"),
        })
    }
}

impl Application for WindowRun {
    fn parts(&mut self) -> (&mut Console, &mut Machine) {
        (&mut self.console, &mut self.session.machine)
    }

    fn run(&mut self, now: Duration, has_speaker: bool) -> Vec<[i16; 2]> {
        let (session, console) = (&mut self.session, &mut self.console);
        let machine = &mut session.machine;
        machine
            .cpc
            .listen(has_speaker || session.outputs.wants_sound());
        if console.is_paused()
            && self
                .driver
                .as_mut()
                .is_some_and(|it| it.pause_or_resume(machine))
        {
            console.obey(Control::Pause, machine);
        }
        let turn = match &mut self.driver {
            Some(driver) => console.run(now, machine, &mut &mut **driver),
            None => console
                .run(now, machine, &mut FreeRun)
                .map(|error| Err(session.media.explain(error))),
        };
        self.panel
            .update(console, self.driver.as_mut(), &session.media, machine);
        match turn {
            Turn::Idle => {}
            Turn::Stopped(outcome) => {
                self.work_ended(outcome.map_err(|error| self.session.place_reset(error)));
            }
            Turn::Frame(samples) => {
                self.frame_ended(&samples);
                return samples;
            }
        }
        Vec::new()
    }

    fn obey(&mut self, request: Request) {
        match self.answer(request) {
            Ok(message) => self.console.say(message),
            Err(error) => self.warn(&error),
        }
        self.console
            .show_recording(self.session.outputs.gif.is_some());
    }

    fn close(&mut self) {
        let unfinished = self.driver.as_ref().and_then(|driver| driver.unfinished());
        self.outcome = Some(match unfinished {
            Some(place) if !self.is_watched => Err(anyhow!(
                "{place}: the window was closed before the script had ended"
            )),
            _ => Ok(()),
        });
    }

    fn is_over(&self) -> bool {
        self.outcome.is_some()
    }
}

impl Rescue for WindowRun {
    fn rescue(self: Box<Self>) {
        output::finish(self.finish().0);
    }
}

//! A [`Console`] in a page. The page's scripts hold the loop, and make these requests:
//!
//! | request | body | answer |
//! |---|---|---|
//! | `open FRAMES KEPT` | a bundle | what it holds, as JSON; it starts after so many frames at the prompt |
//! | `run MICROSECONDS LISTENS STRETCH` | | a byte if a frame was due, and has run |
//! | `picture TUBE` | | red, green, blue and 255 for each pixel, or nothing if it has not changed |
//! | `sound` | | the samples since the last time, of 16 bits, left and right |
//! | `screen`, `status` | | the screen's text; the frames run and the lamps, as JSON |
//! | `down CODE`, `up CODE` | the key's character, if any | |
//! | `text`, `paste` | the characters | |
//! | `click X Y`, `blur`, `pause`, `joystick` | | the last two switch on or off |
//! | `next-disc` | | its number, from 1 |
//! | `kept NOW` | | the text to keep, if the CPC has saved something and left it alone, or `NOW` |
//! | `disc`, `tape`, `snapshot` | | a `.dsk`, a `.cdt` or a `.sna` |

use std::sync::Arc;
use std::time::Duration;

use super::kept::{self, PageMedia};
use super::request::{Answer, Request};
use super::{Bundle, keys};
use crate::console::{self, Console, Control, DiscSet, Event, KeyEvent, Slot, Turn};
use crate::cpc::{Picture, Tube};
use crate::drive::autostart::Start;
use crate::drive::{Error, FreeRun, Machine, Routine, UNKNOWN};
use crate::games;
use crate::media::tape::{Signal, cdt};

/// After a command, the drive has come up to speed by then, and the console hurries the rest.
const SPIN_UP_SECONDS: f64 = 1.2;

pub(super) struct Player {
    machine: Machine,
    console: Console,
    /// Each disc's label is its place in `saved`.
    disc_set: DiscSet<usize>,
    /// The page's own tape.
    tape: Arc<Signal>,
    /// The discs as they were last saved, and what was recorded before this start.
    saved: PageMedia,
    /// How many pulses have been recorded and kept since this start.
    pulses_kept: usize,
    has_unkept_disc: bool,
    sound: Vec<[i16; 2]>,
    /// What the page has been given to draw.
    shown: Option<(Picture, Tube)>,
}

pub(super) fn answer(player: &mut Option<Player>, request: &[u8]) -> Answer {
    let request = Request::read(request)?;
    if request.verb != "open" {
        return player.as_mut().ok_or("nothing is open")?.answer(&request);
    }
    let bundle = Bundle::read(request.text()?).map_err(|it| it.to_string())?;
    let saved = match request.word(1)? {
        "" => PageMedia {
            tape: Arc::default(),
            ..bundle.media.clone()
        },
        text => kept::read(text).map_err(|it| it.to_string())?,
    };
    let opened = Player::open(&bundle, saved, request.argument(0)?);
    *player = Some(opened.map_err(|it| it.to_string())?);
    let contents = format!(
        r#"{{"discs":{},"hasTape":{},"hasGames":{}}}"#,
        bundle.media.discs.len(),
        !bundle.media.tape.pulses().is_empty(),
        bundle.has_games
    );
    Ok(contents.into())
}

impl Player {
    fn open(bundle: &Bundle, saved: PageMedia, frames_at_prompt: u8) -> Result<Self, Error> {
        let mut machine = bundle.machine()?;
        let slots = saved.discs.iter().cloned().zip(0..);
        let slots = slots.map(|(disc, place)| Slot::new(disc, place)).collect();
        let disc_set = DiscSet::insert(slots, None, &mut machine);
        let tape = joined(&[&bundle.media.tape, &saved.tape]);
        machine.cpc.cassette_mut().insert(Arc::new(tape));

        let mut options = console::Options::fast_loading();
        if bundle.has_games {
            options = games::console_options();
            // The games seed themselves from `TIME`, and would be the same at every visit.
            let wait = Routine::new().await_prompt();
            machine.perform(wait.frames(frames_at_prompt.into()))?;
        }
        let mut starting = bundle.start.routine(&machine);
        if let Start::Command(_) = bundle.start {
            starting = starting.wait(SPIN_UP_SECONDS);
        }
        match machine.perform(starting) {
            // The screen says what went wrong.
            Ok(()) | Err(Error::NotStarted(_)) => {}
            Err(error) => return Err(error),
        }
        Ok(Self {
            console: Console::new(options, &machine).skipping_pictures(),
            machine,
            disc_set,
            tape: bundle.media.tape.clone(),
            saved,
            pulses_kept: 0,
            has_unkept_disc: false,
            sound: Vec::new(),
            shown: None,
        })
    }

    fn answer(&mut self, request: &Request) -> Answer {
        Ok(match request.verb {
            "run" => self.run(request)?,
            "picture" if request.word(0)? == "green" => self.picture(Tube::Green),
            "picture" => self.picture(Tube::Colour),
            "sound" => self
                .sound
                .drain(..)
                .flatten()
                .flat_map(i16::to_le_bytes)
                .collect(),
            "screen" => self.screen().into(),
            "status" => self.status().into(),
            "kept" => self.text_to_keep(request.argument(0)?).into(),
            "next-disc" => self.next_disc()?.to_string().into(),
            "disc" => self.machine.disc().ok_or("there is no disc")?.to_dsk(),
            "tape" => cdt::write(&joined(&[&self.tape, &self.recordings()])),
            "snapshot" => self.machine.snapshot().to_bytes(),
            _ => {
                self.obey(request)?;
                Vec::new()
            }
        })
    }

    fn obey(&mut self, request: &Request) -> Result<(), String> {
        let key = || request.word(0).map(keys::named);
        let mut characters = request.text()?.chars();
        match request.verb {
            "down" => self.take(Event::Key(KeyEvent::Down(key()?, characters.next()))),
            "up" => self.take(Event::Key(KeyEvent::Up(key()?))),
            "text" => {
                for character in characters {
                    self.take(Event::Key(KeyEvent::Text(character)));
                }
            }
            "paste" => self.console.paste(request.text()?, &self.machine)?,
            "blur" => self.take(Event::Key(KeyEvent::FocusLost)),
            "click" => self.take(Event::Click(request.argument(0)?, request.argument(1)?)),
            "pause" => self.switch(Control::Pause),
            "joystick" => self.switch(Control::Joystick),
            _ => return Err(request.unknown()),
        }
        Ok(())
    }

    fn take(&mut self, event: Event) {
        self.console.take(event, &mut self.machine);
    }

    fn switch(&mut self, control: Control) {
        self.console.obey(control, &mut self.machine);
    }

    /// `STRETCH` is in millionths of a frame's true length.
    fn run(&mut self, request: &Request) -> Answer {
        let now = Duration::from_micros(request.argument(0)?);
        let listens = request.argument(1)? && self.console.is_audible(&self.machine);
        let stretch = f64::from(request.argument::<u32>(2)?) / 1e6;
        self.machine.cpc.listen(listens);
        self.console.stretch_frames(stretch);
        match self.console.run(now, &mut self.machine, &mut FreeRun) {
            Turn::Idle => Ok(Vec::new()),
            Turn::Stopped(error) => Err(error.to_string()),
            Turn::Frame(samples) => {
                self.sound.extend(samples);
                self.save_discs(false);
                Ok(vec![1])
            }
        }
    }

    fn picture(&mut self, tube: Tube) -> Vec<u8> {
        let picture = self.console.latest_picture(&self.machine);
        if self
            .shown
            .as_ref()
            .is_some_and(|shown| shown.1 == tube && shown.0 == *picture)
        {
            return Vec::new();
        }
        self.shown = Some((picture.clone(), tube));
        let palette = tube.palette().map(|[r, g, b]| [r, g, b, u8::MAX]);
        let mut pixels = Vec::with_capacity(Picture::WIDTH * Picture::HEIGHT);
        for row in picture.rows() {
            pixels.extend(
                row.iter()
                    .map(|&it| palette[usize::from(it) % palette.len()]),
            );
        }
        pixels.into_flattened()
    }

    /// A cell that is no character is left blank, or a screen reader would spell out the graphics.
    fn screen(&self) -> String {
        let rows = self.machine.screen().text_rows().into_iter();
        let readable = |row: String| row.replace(UNKNOWN, " ").trim_end().to_owned();
        rows.map(readable).collect::<Vec<_>>().join("\n")
    }

    /// `tape` is the percentage that has been played, while the tape moves.
    fn status(&self) -> String {
        let (frames, cpc) = (self.machine.frames(), &self.machine.cpc);
        let (played, length) = cpc.cassette().counter();
        let tape = if cpc.cassette().is_playing() {
            (100 * played.0 / length.0.max(1)).to_string()
        } else {
            "null".into()
        };
        let disc = cpc.disc_motor();
        format!(r#"{{"frames":{frames},"disc":{disc},"tape":{tape}}}"#)
    }

    fn next_disc(&mut self) -> Result<usize, String> {
        self.save_discs(true);
        let place = self.disc_set.change(&mut self.machine).copied();
        self.console.start_afresh(&self.machine);
        Ok(place.ok_or("there is no other disc")? + 1)
    }

    fn save_discs(&mut self, now: bool) {
        for slot in self.disc_set.due(&self.machine, now) {
            if let Some(disc) = slot.unsaved() {
                self.saved.discs[slot.label] = disc;
                self.has_unkept_disc = true;
                slot.mark_saved();
            }
        }
    }

    /// The latest come first, so that they are the ones that a program finds.
    fn recordings(&self) -> Signal {
        joined(&[self.machine.cpc.cassette().recording(), &self.saved.tape])
    }

    fn text_to_keep(&mut self, now: bool) -> String {
        self.save_discs(now);
        let deck = self.machine.cpc.cassette();
        let recorded = deck.recording().pulses().len();
        let has_unkept_tape = recorded != self.pulses_kept && (now || !deck.motor());
        if !self.has_unkept_disc && !has_unkept_tape {
            return String::new();
        }
        (self.has_unkept_disc, self.pulses_kept) = (false, recorded);
        kept::write(&PageMedia {
            discs: self.saved.discs.clone(),
            tape: Arc::new(self.recordings()),
        })
    }
}

/// One after the other.
fn joined(signals: &[&Signal]) -> Signal {
    let mut whole = Signal::default();
    for signal in signals {
        for (index, &length) in signal.pulses().iter().enumerate() {
            whole.push(Signal::is_high(index), length);
        }
    }
    whole
}

//! All that the player is given: the free ROMs, the media, and how to start them.
//!
//! A bundle always travels with the module that reads it, so its format is not promised.

use std::sync::Arc;

use super::kept::{self, PageMedia};
use super::packing::{self, MOST_MEDIA_BYTES, Name, PackingError, Sections};
use crate::cpc::{BANK, CrtcType};
use crate::drive::autostart::Start;
use crate::drive::{self, Error, FREE_DISC_ROM, Machine, Model, Setup, free_system_rom};
use crate::host::launch;
use crate::media::disc::Disc;
use crate::media::snapshot::Snapshot;
use crate::project::Opened;

const MODEL: Name = *b"MODL";
const SYSTEM_ROM: Name = *b"SROM";
const DISC_ROM: Name = *b"DROM";
const SNAPSHOT: Name = *b"SNAP";
const GAMES: Name = *b"GAME";
// One of these, or none, says how to start.
const START_BASIC: Name = *b"RUNB";
const START_COMMAND: Name = *b"RUNC";
const START_TAPE: Name = *b"RUNT";

pub(crate) struct Bundle {
    model: Model,
    /// Only [`Self::new`] chooses these, so no caller can put in others than the free ones.
    system_rom: Box<[u8; 2 * BANK]>,
    disc_rom: Box<[u8; BANK]>,
    pub(super) media: PageMedia,
    pub(super) snapshot: Option<Snapshot>,
    pub(super) start: Start,
    /// Whether it holds the built-in games, which have a mouse.
    pub(super) has_games: bool,
}

impl Bundle {
    fn new(model: Model, media: PageMedia, start: Start) -> Self {
        Self {
            model,
            system_rom: Box::new(*free_system_rom(model)),
            disc_rom: Box::new(*FREE_DISC_ROM),
            media,
            snapshot: None,
            start,
            has_games: false,
        }
    }

    pub fn games(model: Model, disc: Disc) -> Self {
        let media = PageMedia {
            discs: vec![Arc::new(disc)],
            ..PageMedia::default()
        };
        Self {
            has_games: true,
            ..Self::new(model, media, Start::Basic(crate::games::MENU.into()))
        }
    }

    /// Of what has been opened and built. With no `start`, it begins as `gavial run` would.
    pub fn of(model: Model, opened: Opened, start: Option<Start>) -> Result<Self, String> {
        if let Some((path, _)) = opened.roms.first() {
            let name = path.display();
            return Err(format!(
                "{name} is a ROM, and a page has only the free ones"
            ));
        }
        let start = start
            .or_else(|| launch::obvious_start(&opened))
            .unwrap_or_else(launch::catalogue);
        let media = PageMedia {
            discs: opened.discs.into_iter().map(|it| it.disc).collect(),
            tape: opened.tape.map(|(_, tape)| tape).unwrap_or_default(),
        };
        Ok(Self {
            snapshot: opened.snapshot.map(|(_, snapshot)| snapshot),
            ..Self::new(model, media, start)
        })
    }

    /// Just switched on, or resumed, with no media in it. A 464 has a drive only if it needs one.
    pub(super) fn machine(&self) -> Result<Machine, Error> {
        let mut setup = Setup::with_free_roms(self.model, &self.system_rom, &self.disc_rom);
        let needs_drive =
            !self.media.discs.is_empty() || self.snapshot.as_ref().is_some_and(drive::had_disc_rom);
        if self.model == Model::Cpc464 && !needs_drive {
            setup = setup.without_disc_drive();
        }
        let Some(snapshot) = &self.snapshot else {
            return Ok(setup.power_on());
        };
        setup.crtc = CrtcType::of(snapshot).unwrap_or_default();
        setup.suited_to(snapshot).power_on().resumed(snapshot)
    }

    /// The name under which its saves are kept, a full stop, and its packed sections.
    pub(super) fn to_text(&self) -> String {
        let mut sections = self.media.to_sections();
        sections.add(MODEL, self.model.number());
        sections.add(SYSTEM_ROM, &self.system_rom[..]);
        sections.add(DISC_ROM, &self.disc_rom[..]);
        if let Some(snapshot) = &self.snapshot {
            sections.add(SNAPSHOT, snapshot.to_bytes());
        }
        if self.has_games {
            sections.add(GAMES, []);
        }
        match &self.start {
            Start::Nothing => {}
            Start::Basic(name) => sections.add(START_BASIC, name.as_str()),
            Start::Command(line) => sections.add(START_COMMAND, line.as_str()),
            Start::Tape(name) => sections.add(START_TAPE, name.as_str()),
        }
        let packed = packing::pack(&sections.to_bytes());
        format!("{}.{packed}", kept::name_for(&self.media))
    }

    pub(super) fn read(text: &str) -> Result<Self, PackingError> {
        let (_, packed) = text.split_once('.').ok_or(PackingError::Damaged)?;
        let sections = Sections::read(&packing::unpack(packed, MOST_MEDIA_BYTES)?)?;
        let text = |name| Some(String::from_utf8_lossy(sections.first(name)?).into_owned());
        let start = text(START_BASIC)
            .map(Start::Basic)
            .or(text(START_COMMAND).map(Start::Command))
            .or(text(START_TAPE).map(Start::Tape));
        let snapshot = sections.first(SNAPSHOT).map(Snapshot::read).transpose();
        Ok(Self {
            model: text(MODEL)
                .and_then(|it| Model::numbered(&it))
                .ok_or(PackingError::Damaged)?,
            system_rom: rom(&sections, SYSTEM_ROM)?,
            disc_rom: rom(&sections, DISC_ROM)?,
            media: PageMedia::from_sections(&sections)?,
            snapshot: snapshot.map_err(|_| PackingError::Damaged)?,
            start: start.unwrap_or(Start::Nothing),
            has_games: sections.first(GAMES).is_some(),
        })
    }
}

fn rom<const SIZE: usize>(
    sections: &Sections,
    name: Name,
) -> Result<Box<[u8; SIZE]>, PackingError> {
    let image = sections.first(name).unwrap_or_default();
    image
        .try_into()
        .map(Box::new)
        .map_err(|_| PackingError::Damaged)
}

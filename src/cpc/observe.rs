//! Seeing, hearing and watching a machine. None of it changes what the machine does.

use super::board::Board;
use super::monitor::Monitor;
use super::sound::Sound;
use super::{Cpc, Micros, Picture};

impl Cpc {
    /// Ends runs after an `RST` at any of these addresses, and after a write to this one.
    pub fn watch(&mut self, restarts: &[u16], write: Option<u16>) {
        self.board.watch.restarts = restarts.to_vec();
        self.board.watch.write = write;
        self.board.set_traps();
    }

    /// Ends a run before the processor obeys any ROM, unless it starts that ROM afresh.
    pub fn guard_roms(&mut self, wanted: bool) {
        self.board.watch.guards_roms = wanted;
    }

    /// A copy that draws no picture and makes no sound.
    pub fn unobserved(&self) -> Self {
        let mut board = Box::new(Board {
            memory: self.board.memory.clone(),
            video: self.board.video.clone(),
            chips: self.board.chips.clone(),
            run: self.board.run.clone(),
            monitor: None,
            sound: None,
            watch: self.board.watch.clone(),
        });
        board.set_traps();
        Self {
            board,
            idle: self.idle.clone(),
            ..*self
        }
    }

    /// Starts or stops drawing.
    pub fn show(&mut self, wanted: bool) {
        if wanted != self.board.monitor.is_some() {
            self.catch_up();
            self.board.monitor = wanted.then(|| Box::new(Monitor::new()));
            self.board.set_traps();
        }
    }

    /// While drawing: how many whole pictures there have been, and the latest.
    pub fn picture(&self) -> Option<(u64, &Picture)> {
        let monitor = self.board.monitor.as_ref()?;
        Some((monitor.frames, &monitor.picture))
    }

    /// The next whole picture, from a copy of the machine that is run on to draw it.
    pub fn photograph(&self) -> Picture {
        let mut copy = self.unobserved();
        copy.watch(&[], None);
        copy.show(true);
        loop {
            copy.run_until(copy.now() + Micros(1024));
            copy.catch_up();
            if let Some((1.., picture)) = copy.picture() {
                return picture.clone();
            }
        }
    }

    /// Starts or stops making samples.
    pub fn listen(&mut self, wanted: bool) {
        if wanted != self.board.sound.is_some() {
            self.board.sound = wanted.then(|| Box::new(Sound::new(self.now())));
        }
    }

    /// The sound since the last call, left and right, at [`super::SAMPLE_RATE`].
    pub fn take_samples(&mut self) -> Vec<[i16; 2]> {
        self.catch_up();
        match &mut self.board.sound {
            Some(sound) => sound.output.take(),
            None => Vec::new(),
        }
    }
}

//! Noticing that files have been saved, and loading them again.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};

use super::Media;
use crate::cli::{files, output};

const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

type Stamps = Vec<Option<(SystemTime, u64)>>;

pub(super) struct Watcher<'a> {
    paths: &'a [PathBuf],
    load: &'a dyn Fn() -> Result<Media>,
    loaded: Stamps,
    seen: (Stamps, Instant),
}

fn stamps(paths: &[PathBuf]) -> Stamps {
    let stamp = |path: &Path| {
        let file = path.metadata().ok()?;
        Some((file.modified().ok()?, file.len()))
    };
    paths.iter().map(|path| stamp(path)).collect()
}

impl<'a> Watcher<'a> {
    pub fn new(paths: &'a [PathBuf], load: &'a dyn Fn() -> Result<Media>) -> Result<Self> {
        for path in paths {
            path.metadata().with_context(|| files::cannot_read(path))?;
        }
        Ok(Self {
            paths,
            load,
            loaded: stamps(paths),
            seen: (stamps(paths), Instant::now()),
        })
    }

    /// A fault is shown, and is no reason to stop watching.
    fn try_load(&self) -> Option<Media> {
        (self.load)()
            .map_err(|error| output::finish(Err(error)))
            .ok()
    }

    pub fn load_now_or_later(&mut self) -> Media {
        self.try_load().unwrap_or_else(|| self.wait())
    }

    /// The new media, once a change has been seen twice: an editor saves in several steps.
    pub fn poll(&mut self) -> Option<Media> {
        if self.seen.1.elapsed() < BETWEEN_LOOKS {
            return None;
        }
        let (before, _) = std::mem::replace(&mut self.seen, (stamps(self.paths), Instant::now()));
        if before != self.seen.0 || before == self.loaded || before.contains(&None) {
            return None;
        }
        self.loaded = before;
        self.try_load()
    }

    pub fn wait(&mut self) -> Media {
        output::note("waiting for the next save; Ctrl+C ends");
        loop {
            std::thread::sleep(BETWEEN_LOOKS);
            if let Some(media) = self.poll() {
                return media;
            }
        }
    }
}

//! Writing host files whole or not at all, and one writer at a time.

use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;

use super::replace::Output;
use super::{Limit, is_standard, read};
use crate::cli::{output, signals};
use crate::media::kind::FileKind;

const MOST_LINKS: usize = 40;
const LONGEST_WAIT: Duration = Duration::from_secs(30);

/// The temporary files that have names. It is held while one takes its place.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For a process that is about to end: removes its temporary files, and lets no more be made or
/// finished.
pub(in crate::cli) fn discard_pending() {
    let paths = unfinished();
    for path in paths.iter() {
        let _ = fs::remove_file(path);
    }
    std::mem::forget(paths);
}

pub(in crate::cli) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    filled(path, bytes)?.commit()
}

/// Replaces a file by what `edit` makes of its content. No command of ours writes to it meanwhile,
/// and if another program does, its change stays and this one fails.
pub(in crate::cli) fn change(
    path: &Path,
    limit: Limit,
    edit: impl FnOnce(&[u8]) -> Result<Vec<u8>>,
) -> Result<()> {
    ensure!(
        !is_standard(path),
        "standard input cannot be changed: name a file"
    );
    let _lock = lock(&behind_links(path)?).with_context(|| cannot_write(path))?;
    let old = read(path, limit)?;
    let mut pending = filled(path, &edit(&old)?)?;
    pending.prepare()?;
    ensure!(
        !path.is_file() || read(path, limit)? == old,
        "{} has just been changed by another program, and is left as it is",
        path.display()
    );
    pending.finish()
}

fn filled(path: &Path, bytes: &[u8]) -> Result<Pending> {
    let mut pending = Pending::create(path)?;
    pending
        .file()
        .write_all(bytes)
        .with_context(|| cannot_write(path))?;
    Ok(pending)
}

pub(super) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Where a link leads, even if nothing is there yet.
fn behind_links(path: &Path) -> Result<PathBuf> {
    let mut target = std::path::absolute(path).with_context(|| cannot_write(path))?;
    for _ in 0..MOST_LINKS {
        match fs::read_link(&target) {
            Ok(next) => target = target.with_file_name("").join(next),
            Err(_) => return Ok(target),
        }
    }
    bail!("{}: its links go round in a circle", cannot_write(path))
}

/// Keeps our other processes from writing to a file, for as long as the result lives. The file itself
/// cannot hold the lock, as it is replaced. Where nothing can be locked, writing goes on without.
fn lock(target: &Path) -> Result<Option<File>> {
    let holder = if cfg!(unix) {
        File::open(target.with_file_name(""))
    } else {
        File::create(std::env::temp_dir().join("gavial.lock"))
    };
    let (Ok(holder), began) = (holder, Instant::now()) else {
        return Ok(None);
    };
    while let Err(TryLockError::WouldBlock) = holder.try_lock() {
        ensure!(
            began.elapsed() < LONGEST_WAIT,
            "another program keeps its folder locked"
        );
        std::thread::sleep(Duration::from_millis(2));
    }
    Ok(Some(holder))
}

/// A file being written. Dropped without [`Pending::commit`], it leaves no trace.
pub(in crate::cli) struct Pending {
    /// As the user gave it.
    path: PathBuf,
    method: Method,
}

enum Method {
    /// A new file beside the target, whose place it takes in one step.
    Replace(Temporary, PathBuf),
    /// A nameless file that is copied into the target. That is for one which a new file could not
    /// stand in for: it has other names, or an owner that we cannot give, or a folder that takes
    /// no new file.
    Overwrite(File, File),
    /// A nameless file that is copied to a pipe or a device, or with none to standard output. So it
    /// can be sought in, and nothing goes out unless all does.
    Stream(File, Option<File>),
}

struct Temporary(NamedTempFile);

impl Temporary {
    fn beside(target: &Path) -> io::Result<Self> {
        signals::install();
        let mut names = unfinished();
        // Unlike the crate's own, these files get the permissions of any new one.
        let create = |path: &Path| {
            File::options()
                .read(true)
                .write(true)
                .create_new(true)
                .open(path)
        };
        let file = tempfile::Builder::new()
            .prefix(".gavial")
            .make_in(target.with_file_name(""), create)?;
        names.push(file.path().into());
        Ok(Self(file))
    }

    /// Fails unless it can pass for the old file in all but its content.
    fn imitate(self, old: &Metadata) -> io::Result<Self> {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let own = self.0.as_file().metadata()?;
            if old.nlink() > 1 {
                return Err(io::ErrorKind::TooManyLinks.into());
            }
            if (own.uid(), own.gid()) != (old.uid(), old.gid()) {
                fchown(self.0.as_file(), Some(old.uid()), Some(old.gid()))?;
            }
        }
        self.0.as_file().set_permissions(old.permissions())?;
        Ok(self)
    }
}

impl Pending {
    pub fn create(path: &Path) -> Result<Self> {
        let method = Self::choose_method(path).with_context(|| cannot_write(path))?;
        let path = path.into();
        Ok(Self { path, method })
    }

    fn choose_method(path: &Path) -> Result<Method> {
        if is_standard(path) || path == Path::new("/dev/stdout") {
            return Ok(Method::Stream(tempfile::tempfile()?, None));
        }
        let Ok(old) = fs::metadata(path) else {
            let target = behind_links(path)?;
            return Ok(Method::Replace(Temporary::beside(&target)?, target));
        };
        ensure!(!old.permissions().readonly(), "it is read-only");
        let file = File::options().write(true).open(path)?;
        if !old.is_file() {
            return Ok(Method::Stream(tempfile::tempfile()?, Some(file)));
        }
        let target = behind_links(path)?;
        Ok(
            match Temporary::beside(&target).and_then(|new| new.imitate(&old)) {
                Ok(new) => Method::Replace(new, target),
                Err(_) => Method::Overwrite(tempfile::tempfile()?, file),
            },
        )
    }

    pub fn file(&mut self) -> &mut File {
        match &mut self.method {
            Method::Replace(Temporary(new), _) => new.as_file_mut(),
            Method::Overwrite(new, _) | Method::Stream(new, _) => new,
        }
    }

    pub fn commit(mut self) -> Result<()> {
        self.prepare()?;
        let _lock = match self.method {
            Method::Stream(..) => None,
            _ => lock(&behind_links(&self.path)?).with_context(|| cannot_write(&self.path))?,
        };
        self.finish()
    }

    /// Does what takes time, and refuses to replace a file of another kind.
    fn prepare(&mut self) -> Result<()> {
        let is_kept = matches!(self.method, Method::Replace(..));
        let mut inspect = || {
            let file = self.file();
            if is_kept {
                file.sync_data()?;
            }
            file.rewind()?;
            let start = FileKind::read_start(file)?;
            file.rewind().map(|()| start)
        };
        let start = inspect().with_context(|| cannot_write(&self.path))?;
        match self.method {
            Method::Stream(..) => Ok(()),
            _ => Output::of(&start).check_replaces(&self.path),
        }
    }

    fn finish(self) -> Result<()> {
        let done = match self.method {
            Method::Stream(new, None) => return output::copy(new),
            Method::Stream(mut new, Some(mut device)) => io::copy(&mut new, &mut device).map(drop),
            Method::Overwrite(mut new, mut old) => {
                let _no_signal_meanwhile = unfinished();
                io::copy(&mut new, &mut old).and_then(|length| old.set_len(length))
            }
            Method::Replace(Temporary(new), target) => {
                let mut names = unfinished();
                names.retain(|name| name != new.path());
                new.persist(target).map(drop).map_err(|it| it.error)
            }
        };
        done.with_context(|| cannot_write(&self.path))
    }
}

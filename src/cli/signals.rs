//! Ctrl-C, SIGTERM and SIGHUP: a run that has files to write ends in good order.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering};
use std::time::{Duration, Instant};

/// A second signal ends a run that is stuck, but not this soon: one event often sends two.
const LEAST_TIME_TO_END: Duration = Duration::from_secs(2);

static IS_DEFERRED: AtomicBool = AtomicBool::new(false);
/// The number of the one that has come, or 0.
static SIGNAL: AtomicI32 = AtomicI32::new(0);

const SIGINT: i32 = 2;
static DOES_INTERRUPT_PAUSE: AtomicBool = AtomicBool::new(false);
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C only makes [`take_interrupt`] true, unless the one before is still untaken.
pub(super) fn pause_at_interrupt() {
    DOES_INTERRUPT_PAUSE.store(true, Ordering::SeqCst);
}

/// For a Ctrl-C that has come as a key, and not as a signal.
pub(super) fn interrupt() {
    IS_INTERRUPTED.store(true, Ordering::SeqCst);
}

pub(super) fn take_interrupt() -> bool {
    IS_INTERRUPTED.swap(false, Ordering::SeqCst)
}

/// While this lives, a signal only makes [`has_come`] true. Otherwise it ends the process at once.
pub(super) struct Deferred(());

impl Deferred {
    pub fn new() -> Self {
        IS_DEFERRED.store(true, Ordering::SeqCst);
        install();
        Self(())
    }
}

/// Ends the process if a signal has come.
impl Drop for Deferred {
    fn drop(&mut self) {
        IS_DEFERRED.store(false, Ordering::SeqCst);
        if has_come() {
            end();
        }
    }
}

/// From now on, a signal that ends the process first removes its temporary files.
pub(super) fn install() {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        let mut first = None;
        // Without a handler, signals keep their usual effect.
        let _ = system::listen(move |signal| {
            let pauses = signal == SIGINT && DOES_INTERRUPT_PAUSE.load(Ordering::SeqCst);
            if pauses && !IS_INTERRUPTED.swap(true, Ordering::SeqCst) {
                return;
            }
            let is_stuck = first.get_or_insert_with(Instant::now).elapsed() > LEAST_TIME_TO_END;
            SIGNAL.store(signal, Ordering::SeqCst);
            if is_stuck || !IS_DEFERRED.load(Ordering::SeqCst) {
                end();
            }
        });
    });
}

pub(super) fn has_come() -> bool {
    SIGNAL.load(Ordering::SeqCst) != 0
}

/// Dies of the signal where it can, so that a shell's loop or `make` stops too.
fn end() -> ! {
    super::files::discard_pending();
    let signal = SIGNAL.load(Ordering::SeqCst);
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    std::process::exit(128 + signal)
}

#[cfg(unix)]
mod system {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;

    pub fn listen(handle: impl FnMut(i32) + Send + 'static) -> std::io::Result<()> {
        let hang_up = (!is_under_nohup()).then_some(SIGHUP);
        let mut signals = Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up))?;
        std::thread::spawn(move || signals.forever().for_each(handle));
        Ok(())
    }

    /// Whether the process began with SIGHUP ignored. Only Linux tells.
    fn is_under_nohup() -> bool {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
        let mask = ignored.and_then(|digits| u64::from_str_radix(digits.trim(), 16).ok());
        mask.is_some_and(|mask| mask >> (SIGHUP - 1) & 1 != 0)
    }
}

#[cfg(not(unix))]
mod system {
    use super::SIGINT;

    pub fn listen(mut handle: impl FnMut(i32) + Send + 'static) -> Result<(), ctrlc::Error> {
        ctrlc::set_handler(move || handle(SIGINT))
    }
}

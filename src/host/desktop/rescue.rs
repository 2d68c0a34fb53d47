//! Saving a run when the window system ends the process.
//!
//! Xlib calls `exit` when its connection is cut, as by `xkill` or the end of the session, and so
//! does macOS for Quit. Both do it from inside a call on minifb, which never returns. But `exit`
//! drops the calling thread's thread-local values, so the run is kept in one during those calls.

use std::any::Any;
use std::cell::Cell;

pub(crate) trait Rescue: Any {
    /// The process is ending: writes all that is due.
    fn rescue(self: Box<Self>);
}

struct RescueOnDrop(Cell<Option<Box<dyn Rescue>>>);

impl Drop for RescueOnDrop {
    fn drop(&mut self) {
        if let Some(run) = self.0.take() {
            run.rescue();
        }
    }
}

thread_local! {
    static CURRENT_RUN: RescueOnDrop = const { RescueOnDrop(Cell::new(None)) };
}

/// Makes a call that may end the process.
pub(super) fn during<R: Rescue, T>(run: Box<R>, call: impl FnOnce() -> T) -> (Box<R>, T) {
    CURRENT_RUN.with(|current| current.0.set(Some(run)));
    let result = call();
    let kept = CURRENT_RUN.with(|current| current.0.take());
    let run = kept.and_then(|run| (run as Box<dyn Any>).downcast().ok());
    (run.expect("nothing else takes it"), result)
}

#[cfg(all(test, target_os = "linux", target_env = "gnu"))]
mod tests {
    use std::process::Command;

    use super::*;

    const IN_CHILD: &str = "GAVIAL_TEST_RESCUE";

    struct Run;

    impl Rescue for Run {
        fn rescue(self: Box<Self>) {
            println!("rescued");
        }
    }

    #[test]
    fn a_run_is_rescued_if_a_call_ends_the_process() {
        if std::env::var_os(IN_CHILD).is_some() {
            let (run, ()) = during(Box::new(Run), || {});
            during::<_, ()>(run, || std::process::exit(3));
        }
        let mut child = Command::new(std::env::current_exe().unwrap());
        child
            .args(["--nocapture", "a_run_is_rescued"])
            .env(IN_CHILD, "1");
        let output = child.output().unwrap();
        assert_eq!(output.status.code(), Some(3));
        let told = String::from_utf8_lossy(&output.stdout);
        assert_eq!(told.matches("rescued\n").count(), 1, "{told}");
    }
}

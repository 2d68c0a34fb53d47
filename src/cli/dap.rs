//! `gavial dap`.

use std::cell::RefCell;
use std::ffi::OsString;
use std::io;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow};
use clap::Parser;

use super::output;
use super::run::{self, Driver, Launch};
use super::script::{store_compared_file, write_picture};
use crate::cpc::{Picture, Tube};
use crate::debug::Debugger;
use crate::drive::script::{Command, Runner};
use crate::drive::{Machine, Task};
use crate::host::dap::{Adapter, Editor, Host, LaunchArguments};

/// Serve an editor's debugger: the Debug Adapter Protocol, on standard input and output
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gavial dap")]
pub(super) struct Args {}

/// The flags that a `launch` request stands for.
#[derive(Parser)]
#[command(name = "launch", no_binary_name = true, disable_help_flag = true)]
struct Flags {
    #[command(flatten)]
    launch: Launch,
}

pub(super) fn main(_: &Args) -> Result<()> {
    output::divert();
    let editor = Rc::new(RefCell::new(Editor::new(io::stdin(), io::stdout())));
    loop {
        let Some(arguments) = editor.borrow_mut().await_launch() else {
            return Ok(());
        };
        let outcome = launch(&arguments, &editor);
        let has_succeeded = outcome.is_ok();
        output::finish(outcome);
        editor
            .borrow_mut()
            .run_ended(has_succeeded, &output::take_diverted());
    }
}

fn launch(arguments: &LaunchArguments, editor: &Rc<RefCell<Editor>>) -> Result<()> {
    if let Some(folder) = &arguments.folder {
        std::env::set_current_dir(folder)
            .with_context(|| format!("cannot go to the folder {folder}"))?;
    }
    let mut words: Vec<OsString> = arguments.flags.iter().map(Into::into).collect();
    words.push("--".into());
    // The editor is told of the sources by the paths that they are opened by.
    for path in &arguments.programs {
        words.push(
            std::path::absolute(path)
                .context("`program` is empty")?
                .into(),
        );
    }
    let flags = Flags::try_parse_from(words).map_err(|error| {
        let text = error.render().to_string();
        let cause = text.split("\n\n").next().unwrap_or_default();
        anyhow!("{}", cause.trim_start_matches("error: "))
    })?;
    let host = CommandLineHost(flags.launch.options.monitor);
    let is_headless = flags.launch.options.headless;
    run::debug(flags.launch, |sources| {
        let adapter = Adapter::new(
            editor.clone(),
            arguments,
            is_headless,
            sources,
            Box::new(host),
        );
        Box::new(EditorDriver(adapter))
    })
}

struct CommandLineHost(Tube);

impl Host for CommandLineHost {
    fn take_messages(&mut self) -> String {
        output::take_diverted()
    }

    fn prepare(&mut self, command: &Command, runner: &mut Runner) -> Result<(), String> {
        store_compared_file(command, runner).map_err(|error| format!("{error:#}"))
    }

    fn save_picture(&mut self, name: &str, picture: &Picture) -> Result<(), String> {
        write_picture(name, picture, self.0).map_err(|error| format!("{error:#}"))
    }
}

struct EditorDriver(Adapter);

impl Task for EditorDriver {
    type Stop = Result<()>;

    fn advance(&mut self, machine: &mut Machine) -> Option<Result<()>> {
        self.0.advance(machine).map(Ok)
    }
}

impl Driver for EditorDriver {
    fn stopped_debugger(&mut self) -> Option<&mut Debugger> {
        self.0.stopped_debugger()
    }

    fn pause_or_resume(&mut self, machine: &mut Machine) -> bool {
        self.0.pause_or_resume(machine);
        true
    }
}
